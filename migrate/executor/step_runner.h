#pragma once

#include "migrate/executor/execution.h"

namespace sam {

// Checks, previews, asks, executes and verifies the next step. False when the attendant declined it.
bool RunNextStep(Execution& execution);

// Finds out what became of the operation that an earlier run left in the journal, and waits for it. Afterwards the
// step is either done or yet to be run.
void ResumeStep(Execution& execution);

// Throws InputError when the step has no back-out.
void RequireWayBack(const Step& step);

// "step 2 of 4, detach: ..."
std::string StepHeading(const Execution& execution, size_t index);

}  // namespace sam
