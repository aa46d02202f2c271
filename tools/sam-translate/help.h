#pragma once

#include <string>

#include "tools/sam-translate/command.h"

namespace sam {

inline constexpr std::string_view kProgramSummary = "translate AWS SAM templates, and predict what a deploy will break";

inline constexpr std::string_view kExitStatuses[] = {
    "fine",
    "an error finding (or a warning, under --fail-on warning), or no safe plan",
    "bad input or usage",
    "an AWS step failed, or its outcome is unknown",
};

// What follows the command's name: "[OLD] [NEW] [flags]".
std::string Synopsis(const Command& command);
// The flag's help, with its default.
std::string Explain(const Flag& flag);

std::string ProgramHelp();
std::string CommandHelp(const Command& command);

}  // namespace sam
