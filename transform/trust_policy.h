#pragma once

#include <string_view>

#include "document/value.h"

namespace sam {

// The AssumeRolePolicyDocument of a role that one AWS service assumes.
inline Value TrustPolicy(std::string_view service) {
  const Value statement = Value::Map({{"Action", Value::List({"sts:AssumeRole"})},
                                      {"Effect", "Allow"},
                                      {"Principal", Value::Map({{"Service", Value::List({service})}})}});
  return Value::Map({{"Version", "2012-10-17"}, {"Statement", Value::List({statement})}});
}

}  // namespace sam
