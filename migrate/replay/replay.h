#pragma once

#include <optional>
#include <string>

#include "diff/diff.h"
#include "intrinsics/environment.h"
#include "migrate/plan.h"

namespace sam {

// Runs every step and every back-out on a model of CloudFormation, starting from `plan.deployed` with the values of
// `start`. Returns the first fault, or nothing when all of this holds:
//   - CloudFormation would accept each operation, and nothing would collide;
//   - each change is one that its step expects;
//   - before the last step, and in a back-out, no resource of the stack is edited, replaced or deleted;
//   - each moved resource ends under its new ID, or its pinned one, as the same physical resource;
//   - each back-out ends at the deployed template, with the same physical resources;
//   - a diff of the end against `goal` is empty.
std::optional<std::string> ReplayPlan(const Plan& plan, const Environment& start, const DiffSide& goal);

}  // namespace sam
