#pragma once

#include <vector>

#include "diff/diff.h"
#include "intrinsics/references.h"
#include "migrate/plan.h"

namespace sam {

// The operations that take the deployed stack to `goal`, each with its way back: retain; refactor; detach and import;
// converge. Those that no move needs are left out. `real` is the change set to `goal` once the resources have moved.
std::vector<Step> BuildSteps(const DiffSide& deployed, const DiffSide& goal, const std::vector<PlannedMove>& moves,
                             const ChangeSet& real);

// Old ID to new, of the moves with this method.
Renames RenamesBy(const std::vector<PlannedMove>& moves, Method method);
Renames Reversed(const Renames& renames);

}  // namespace sam
