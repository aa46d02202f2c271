#pragma once

#include <string>
#include <vector>

#include "document/diagnostic.h"

namespace sam {

// A hazard that `diff` or `analyze` found. Every report format renders this one record.
struct Finding {
  std::string rule;  // "name-collision"
  Severity severity = Severity::kWarning;
  std::string logical_id{};  // Of a moved resource, the new one.
  std::string type{};
  std::string previous_logical_id{};
  Span span{};
  std::string message{};  // What was seen, then what will happen.
  std::vector<Note> notes{};
  std::string remedy{};  // The ways out, cheapest first.
};

using Findings = std::vector<Finding>;

}  // namespace sam
