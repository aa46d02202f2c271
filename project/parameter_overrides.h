#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>

#include "document/diagnostic.h"
#include "document/value.h"

namespace sam {

struct ParameterFile {
  ParameterFile(Value parsed, std::string found_at = {}) : contents(std::move(parsed)), path(std::move(found_at)) {}

  Value contents;
  std::string path;  // Where it was found, when that is not where it was asked for.
};

// Finds and parses the file that a `file://` item names, or throws InputError at `asked_at`.
using ParameterFileReader = std::function<ParameterFile(const std::string& path, Span asked_at)>;

// Both return a map from name to text, in which the last value for a name wins. No message repeats a value, since
// it may be a secret.

// The words after --parameter-overrides, in any spelling of the SAM CLI or of the `aws` CLI.
Value OverridesFromWords(std::span<const std::string> words, const ParameterFileReader& read, Diagnostics& warnings);

// The value of `parameter_overrides` in samconfig, as the SAM CLI reads it.
Value OverridesFromSetting(const Value& setting, const ParameterFileReader& read, Diagnostics& warnings);

// Warns about each override that is not a key of `declared`, a template's Parameters.
void WarnOfUndeclared(const Value& overrides, const Value& declared, Diagnostics& warnings);

}  // namespace sam
