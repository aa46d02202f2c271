#pragma once

#include <string>
#include <vector>

#include "stack/finding.h"
#include "transform/translate.h"

namespace sam {

// How one generated ID came about.
struct IdExplanation {
  Slot slot;  // Its ID is the one under the scheme and pins in use. Its preimage is empty when `secret`.
  std::string type;
  Span span;
  std::string resolved_id{};  // Empty when it needs one of the `missing` values.
  Names missing{};
  Value resolved{};  // What the resolved scheme takes the ID from.
  bool pinned = false;
  bool provisional = false;
  bool secret = false;  // AWS hashes the value of a NoEcho parameter.
};

struct Analysis {
  std::vector<IdExplanation> ids;
  // fragile-id and blind-revision, for the IDs that neither the scheme nor a pin protects.
  Findings findings;
};

// Throws InputError as Translate does.
Analysis Analyze(const Value& document, const TranslateOptions& options, Diagnostics& warnings);

}  // namespace sam
