#pragma once

#include <string>

#include "document/value.h"

namespace sam {

// Like the readers of document/read.h. Keys keep the order of the file, and a date or time reads as text.
Value ReadToml(std::string name, std::string bytes);

}  // namespace sam
