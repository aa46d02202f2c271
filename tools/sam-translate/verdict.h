#pragma once

#include <span>

#include "tools/sam-translate/pairs.h"
#include "tools/sam-translate/report/report.h"

namespace sam {

inline constexpr Flag kFailOnFlag{"--fail-on", "error|warning|never", "The least finding that gives exit status 1",
                                  "error"};
inline constexpr Flag kAcknowledgeFlag{.name = "--acknowledge",
                                       .value = "RULE:RESOURCE:REASON",
                                       .help = "Accept one rule's findings on one resource; may be repeated",
                                       .arity = Arity::kRepeated};
inline constexpr Flag kVerdictFlags[] = {kFailOnFlag, kAcknowledgeFlag};

// Compares each environment, side by side, and applies the acknowledgements of the templates and the flags.
Report CompareEnvironments(Workspace& workspace, std::span<const SidePair> pairs);

// Prints the report, and returns the exit status.
int GiveVerdict(Invocation& invocation, const Report& report, ReportFormat format);

}  // namespace sam
