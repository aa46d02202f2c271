#pragma once

#include "document/diagnostic.h"
#include "idgen/pins.h"
#include "stack/stack.h"

namespace sam {

// Pins for a processed template, which does not say what its IDs were made from. `source` is the SAM template as it
// is now, with AWS's IDs, and says which slots there are. A slot is pinned when exactly one deployed resource fits it:
// the same identity, or any earlier revision. A revision pin holds the deployed content, so it lapses at once when
// the source has moved on.
Pins PinProcessedTemplate(const Value& deployed, const Stack& source, const Environment& environment,
                          Diagnostics& warnings);

}  // namespace sam
