#pragma once

#include "transform/event.h"

namespace sam {

// FunctionUrlConfig: the URL and, when it takes no authentication, the permissions that open it to everyone.
void AddFunctionUrl(const InvokeTarget& target, Expansion& out);

}  // namespace sam
