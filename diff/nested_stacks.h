#pragma once

#include "diff/comparison.h"

namespace sam::diff {

// If the resource is a nested stack, has the caller compare its templates, and records which of its outputs change.
// One of the two may be null.
void CompareNestedStack(Comparison& comparison, Resource* before, Resource* after);

}  // namespace sam::diff
