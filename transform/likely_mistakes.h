#pragma once

#include "document/diagnostic.h"
#include "document/value.h"

namespace sam {

// Warns of what AWS's transform takes in silence from an entry of Resources, and the author cannot have meant.
void WarnOfLikelyMistakes(const Entry& resource, Diagnostics& warnings);

}  // namespace sam
