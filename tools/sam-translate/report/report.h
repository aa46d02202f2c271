#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diff/change_set.h"
#include "stack/finding.h"

namespace sam {

struct AcknowledgedFinding {
  Finding finding;
  std::string reason;
};

struct StackReport {
  // The logical IDs of the nested stacks that lead here; empty for the root.
  std::vector<std::string> path{};
  std::vector<Change> changes{};
  Findings findings{};
  std::vector<AcknowledgedFinding> acknowledged{};
};

struct EnvironmentReport {
  std::string name = "default";
  std::vector<StackReport> stacks{};  // The root first.
  // What the comparison assumed, such as "the deployed code is taken to be unchanged".
  std::vector<std::string> notes{};
};

// What every format renders.
struct Report {
  std::vector<EnvironmentReport> environments{};
  // Warnings about no one environment: acknowledgements that matched nothing.
  Findings findings{};
  // Every DiffResult's secrets.
  std::vector<std::string> secrets{};
};

enum class ReportFormat : uint8_t { kText, kJson, kMarkdown, kSarif };

// Takes "text", "json", "markdown" or "sarif". Throws InputError.
ReportFormat ParseReportFormat(std::string_view name);

struct ReportStyle {
  // These two are for text only. The caller decides on colour: a terminal, and no NO_COLOR.
  bool color = false;
  bool verbose = false;  // Lists routine rollovers too, and cuts no value short.
};

// Ends with a line break.
std::string RenderReport(const Report& report, ReportFormat format, const ReportStyle& style = {});

enum class FailOn : uint8_t { kError, kWarning, kNever };

// Takes "error", "warning" or "never". Throws InputError.
FailOn ParseFailOn(std::string_view name);

// Whether the exit status is 1. Acknowledged findings do not count.
bool Fails(const Report& report, FailOn fail_on);

}  // namespace sam
