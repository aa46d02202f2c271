#pragma once

#include "transform/expansion.h"

namespace sam {

// A Lambda capacity provider, and its operator role unless the author names one.
void ExpandCapacityProvider(Expansion& out);

}  // namespace sam
