#pragma once

#include "migrate/executor/execution.h"

namespace sam {

// Waits until the ECS services that the next step touched, or after the last step all of them, run what they should
// and have stayed steady. `live` is the stack after the step. Throws AwsError for a failed rollout or a timeout.
void WaitForEcsServices(const Execution& execution, const Snapshot& live);

}  // namespace sam
