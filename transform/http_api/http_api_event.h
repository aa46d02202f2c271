#pragma once

#include "transform/event.h"

namespace sam {

// An HttpApi event of a function: the permission, and the integration in its API's body. Checks the properties.
void ExpandHttpApiEvent(const Event& event, const InvokeTarget& target, Expansion& out);

}  // namespace sam
