#pragma once

#include <string_view>

#include "diff/comparison.h"

namespace sam::diff {

// Whether resources of this type are meant to be superseded: deployments, versions, permissions, task definitions.
bool RollsOver(std::string_view type);

// Marks as routine each of those that takes over from another, and the stage or alias that only follows it.
void FindRollovers(Comparison& comparison);

}  // namespace sam::diff
