#pragma once

#include <vector>

#include "diff/diff.h"
#include "document/diagnostic.h"
#include "intrinsics/references.h"
#include "migrate/planner/planner.h"

namespace sam {

struct FoundMoves {
  std::vector<Move> moves{};
  // A note for each pair that is left out because moving it would not keep the resource.
  Diagnostics left_out{};
};

// The pairs that `diff` finds, and those that follow from them: what SAM generates for a renamed resource, and a
// version that Lambda would refuse to publish again.
FoundMoves FindMoves(const PlanRequest& request);

// The stack with other logical IDs, in its origins and slots too.
Stack RenamedStack(Stack stack, const Renames& renames);

// Compares two stacks that are renamed copies of the request's, and so no longer have its named pairs.
DiffResult DiffRenamed(const PlanRequest& request, const DiffSide& before, const DiffSide& after);

}  // namespace sam
