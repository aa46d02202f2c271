#pragma once

#include "diff/diff.h"
#include "document/value.h"

namespace sam {

// For Plan::parameters: the values that the plan takes the stack to have, but for what either side calls secret.
Value AssumedParameters(const DiffSide& deployed, const DiffSide& goal);

// For Step::parameters of the last step: those that are new or change. A secret, or one with no value, is null.
Value ChangedParameters(const DiffSide& deployed, const DiffSide& goal);

}  // namespace sam
