#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "document/value.h"

namespace sam {

// CloudFormation would refuse the operation, or it would do what a plan must not.
class ReplayFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What CloudFormation checks before it reads any value: its quotas, and that every name stands for something.
// Returns the logical IDs, each after all that it refers to. Throws ReplayFailure.
std::vector<std::string> ValidateTemplate(const Value& document);

}  // namespace sam
