#pragma once

#include "diff/comparison.h"

namespace sam::diff {

// Every difference between two resources under one ID, with its cause and whether it replaces the resource.
// With no edits, the resource does not change.
Delta CompareResource(Comparison& comparison, Resource& before, Resource& after);

}  // namespace sam::diff
