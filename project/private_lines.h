#pragma once

#include "document/diagnostic.h"

namespace sam {

// A line of a samconfig or a parameter file may hold a secret, and until it has been read we cannot tell which part.
// So messages about these files give the position alone.

Span WithoutLine(Span span);
[[noreturn]] void RethrowWithoutLines(const InputError& error);

}  // namespace sam
