#pragma once

#include "diff/comparison.h"

namespace sam::diff {

// Gives Adds and Removes their counterparts, on the strongest evidence first: the user's word, a shared unique name,
// equal content, taking the other's place in a reference, and being the only endpoint of its kind on each side.
// Where two candidates are as good as each other, it pairs neither.
void FindMoves(Comparison& comparison);

}  // namespace sam::diff
