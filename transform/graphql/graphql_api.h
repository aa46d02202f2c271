#pragma once

#include "transform/expansion.h"

namespace sam {

// An AppSync API with its schema, keys, cache, domain, data sources, functions and resolvers.
void ExpandGraphQlApi(Expansion& out);

}  // namespace sam
