#pragma once

#include "transform/expansion.h"

namespace sam {

// Gives the function a generated role wherever the author gave it none. `delivery_policies` is a list.
void AddExecutionRole(Resource& function, const Value& delivery_policies, Expansion& out);

}  // namespace sam
