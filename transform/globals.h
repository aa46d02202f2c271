#pragma once

#include "transform/context.h"

namespace sam {

// Merges the Globals section into each resource: maps merge, lists concatenate, and otherwise the resource wins.
void MergeGlobals(Context& context);

}  // namespace sam
