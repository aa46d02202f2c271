#pragma once

#include <string>
#include <vector>

#include "document/value.h"

namespace sam {

// Adds to a Conditions section a condition `name` that holds when any of two or more others does.
// Fn::Or takes ten at most, so more are chained through name1, name2 and so on.
void AddAnyOfCondition(Value& conditions, const std::string& name, std::vector<std::string> others);

}  // namespace sam
