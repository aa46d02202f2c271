#pragma once

#include "migrate/executor/execution.h"

namespace sam {

// When the stack already has the template of a later step, because steps were run by hand or the journal was lost,
// counts the steps up to that one as done. The journal must have no operation in hand, and no back-out.
void CatchUp(Execution& execution);

}  // namespace sam
