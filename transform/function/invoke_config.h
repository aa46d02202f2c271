#pragma once

#include "transform/expansion.h"

namespace sam {

// EventInvokeConfig, with a queue or topic for each destination that the author left out. `alias` may be null.
// Returns the list of policies that the function needs to deliver to its destinations.
Value AddInvokeConfig(const Resource* alias, Expansion& out);

}  // namespace sam
