#pragma once

#include "transform/resource.h"

namespace sam {

// Checks the kind of each property of a function, and which of them may be set together.
void CheckFunctionProperties(const SamResource& function);

}  // namespace sam
