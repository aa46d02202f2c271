#pragma once

#include <set>
#include <string>
#include <vector>

#include "migrate/executor/execution.h"

namespace sam {

// Shows the stack events of the change set that is being executed, each once.
class EventLog {
 public:
  explicit EventLog(const Execution& execution) : execution_(execution) {}

  void ShowNew();
  // The events that tell of a failure, oldest first.
  const std::vector<std::string>& failures() const { return failures_; }

 private:
  const Execution& execution_;
  std::set<std::string> seen_;
  std::vector<std::string> failures_;
  bool unavailable_ = false;
};

}  // namespace sam
