#pragma once

#include <vector>

#include "diff/change_set.h"
#include "migrate/plan.h"
#include "migrate/planner/planner.h"

namespace sam {

// Gives each move the strategy's method where it can have it. What cannot be refactored is imported, and what cannot
// be imported is pinned; each such move gets the reason.
std::vector<PlannedMove> ChooseMethods(const PlanRequest& request, const std::vector<Move>& moves);

}  // namespace sam
