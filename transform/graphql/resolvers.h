#pragma once

#include "transform/expansion.h"

namespace sam {

// The owner's Functions, and the Resolvers that chain them. `data_sources` maps keys to names.
void AddPipelines(const Value& data_sources, const Resource& schema, Expansion& out);

}  // namespace sam
