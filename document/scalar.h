#pragma once

#include <string_view>

#include "document/value.h"

namespace sam {

// Types an unquoted YAML scalar as PyYAML does: `yes` is true, `010` is 8, `22:22` is 1342, `1e3` is text.
// Dates stay text, as in the SAM CLI. Throws InputError for a non-decimal integer beyond 64 bits.
Value TypePlainScalar(std::string_view text, Span span = {});

}  // namespace sam
