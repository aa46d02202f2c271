#pragma once

#include "diff/comparison.h"

namespace sam::diff {

// Sets the edit's cause and sources. `used` is what the new value was computed from.
void ExplainEdit(Comparison& comparison, const Delta& delta, bool written_alike, const Dependencies& used, Edit& edit);

}  // namespace sam::diff
