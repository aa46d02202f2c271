#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// The outcome of a call. With neither member set, an argument is unknown and the call stays as it is.
struct Applied {
  std::optional<Value> value{};
  std::string problem{};  // Why CloudFormation would refuse the call.
};

// Applies a function that needs nothing but its evaluated arguments: Fn::Join, Split, Select, Base64, Cidr, Length or
// ToJsonString. Any other name gives an empty outcome. Throws InputError past kMaxTextBytes.
Applied ApplyPureFunction(std::string_view name, const Value& arguments, Span span);

// Fn::FindInMap, from its evaluated arguments. With an unknown key, the value is a symbol.
Applied FindInMap(const Value& mappings, const Value& arguments);

}  // namespace sam
