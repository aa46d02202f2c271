#pragma once

#include <span>
#include <string>

#include "tools/sam-translate/command.h"

namespace sam {

// `words` are those after the command's name. Throws InputError for bad usage.
Arguments ParseArguments(const Command& command, std::span<const std::string> words);

}  // namespace sam
