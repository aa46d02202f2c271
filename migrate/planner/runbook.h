#pragma once

#include <string>
#include <string_view>

#include "migrate/planner/planner.h"

namespace sam {

inline constexpr std::string_view kRunbookFile = "RUNBOOK.md";
inline constexpr std::string_view kSnippetFile = "keep-ids.yaml";

// Markdown for a person who reviews the plan or runs it by hand: for each step the commands, what its change set must
// show, how to check the result and how to back out. `profile` is that of the `aws` CLI, and may be empty.
std::string WriteRunbook(const Migration& migration, const std::string& profile);

}  // namespace sam
