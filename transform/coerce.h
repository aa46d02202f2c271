#pragma once

#include <string_view>

#include "document/value.h"

// Compat: AWS reads GraphQL APIs and capacity providers through a schema that converts scalars to the declared type,
// and the converted value is what reaches the output. Each function keeps a null, and throws InputError for a value
// that has no conversion. `path` names it in the message.
namespace sam {

Value CoerceToText(const Value& value, std::string_view path);
Value CoerceToBool(const Value& value, std::string_view path);
Value CoerceToInteger(const Value& value, std::string_view path);
Value CoerceToFloat(const Value& value, std::string_view path);
// Only empty text and an empty list convert.
Value CoerceToMap(const Value& value, std::string_view path);

}  // namespace sam
