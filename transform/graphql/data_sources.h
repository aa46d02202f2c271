#pragma once

#include "transform/expansion.h"

namespace sam {

// The owner's DataSources, each with a role and its policy unless it names a role.
// Returns a map from their keys to their names.
Value AddDataSources(Expansion& out);

}  // namespace sam
