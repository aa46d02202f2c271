#pragma once

#include "transform/translate.h"

namespace sam {

// Pins for the IDs that a SAM template got when it was deployed with these options. Leaves out, with a warning, those
// that only packaging decides. Throws InputError when an ID depends on a value that is missing.
Pins PinSourceTemplate(const Value& document, const TranslateOptions& deployed, Diagnostics& warnings);

}  // namespace sam
