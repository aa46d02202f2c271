#pragma once

#include <span>
#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// Reads the fields of a file that we wrote and that someone may have edited. Each throws InputError at the field.

// Null when it is missing.
const Value& OptionalField(const Value& map, std::string_view key, Value::Kind kind);
const Value& RequiredField(const Value& map, std::string_view key, Value::Kind kind);
const std::string& OptionalText(const Value& map, std::string_view key);
const std::string& RequiredText(const Value& map, std::string_view key);

// The index of the field's text among `names`.
size_t ChoiceField(const Value& map, std::string_view key, std::span<const std::string_view> names);

void CheckVersion(const Value& document, int newest);

}  // namespace sam
