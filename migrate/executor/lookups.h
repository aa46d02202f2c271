#pragma once

#include "migrate/executor/execution.h"

namespace sam {

// Reads the next step's look-ups into the journal. Throws AwsError for one that finds nothing.
void RunLookups(Execution& execution, const Snapshot& live);

// `value` with each function replaced by its text, from look-ups and the stack's parameters. Throws InputError for
// one that has none.
Value FillIn(const Value& value, const Execution& execution, const Snapshot& live);

}  // namespace sam
