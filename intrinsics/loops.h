#pragma once

#include "document/value.h"
#include "intrinsics/environment.h"

namespace sam {

// Expands every Fn::ForEach in Conditions, Resources and Outputs. Throws InputError, also past kMaxLoopIterations.
Value ExpandLoops(const Value& document, const Environment& environment);

}  // namespace sam
