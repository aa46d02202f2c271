#pragma once

#include <string_view>

#include "tools/sam-translate/command.h"

namespace sam {

// Each is defined by one file in commands/.
Command TranslateCommand();
Command ApplyCommand();

struct ListedCommand {
  std::string_view name;
  Command (*declare)();
};

// In the order that help shows them. The first is the one that runs when none is named.
inline constexpr ListedCommand kCommands[] = {
    {"translate", TranslateCommand},
    {"apply", ApplyCommand},
};

}  // namespace sam
