#pragma once

#include <vector>

#include "document/diagnostic.h"
#include "migrate/plan.h"
#include "migrate/planner/planner.h"

namespace sam {

// An error, or an unknown that could hide one.
bool IsGrave(const Finding& finding);
// Whether a finding rules a plan out: it is grave, and the user has not accepted it.
bool StandsInTheWay(const PlanRequest& request, const Finding& finding);

// An error for each value that the moves rest on and that was not given.
Diagnostics MissingValues(const PlanRequest& request, const std::vector<PlannedMove>& moves);

// An error for each reason why the two templates cannot be written into a plan and deployed as they are: a placeholder
// location, a macro that was not run, or a secret that the transform wrote out.
Diagnostics Undeployable(const PlanRequest& request);

}  // namespace sam
