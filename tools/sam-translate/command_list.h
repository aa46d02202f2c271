#pragma once

#include <string_view>

#include "tools/sam-translate/command.h"

namespace sam {

// Each is defined by one file in commands/.
Command TranslateCommand();
Command DiffCommand();
Command PackageCommand();
Command DeployCommand();
Command CompletionCommand();
Command ManCommand();
Command ApplyCommand();

struct ListedCommand {
  std::string_view name;
  Command (*declare)();
};

// In the order that help shows them. The first is the one that runs when none is named.
inline constexpr ListedCommand kCommands[] = {
    {"translate", TranslateCommand},
    {"apply", ApplyCommand},
    {"package", PackageCommand},
    {"completion", CompletionCommand},
    {"man", ManCommand},
};

}  // namespace sam
