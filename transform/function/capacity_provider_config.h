#pragma once

#include "document/value.h"

namespace sam {

// A function's CapacityProviderConfig, as Lambda takes it.
Value LambdaCapacityProviderConfig(const Value& config);

}  // namespace sam
