#pragma once

#include <string>

#include "document/value.h"

namespace sam {

struct JsonStyle {
  int indent = 0;       // 0 writes one line.
  bool spaced = false;  // On one line: a space after each comma and colon.
  bool sort_keys = false;
  bool ascii = false;  // Escape everything else.
};

// Byte for byte what Python's json.dumps writes with the same options; hashes depend on that. No final line break.
std::string ToJson(const Value& value, const JsonStyle& style = {});

// Indented, with a final line break: for files and reports.
std::string ToJsonFile(const Value& value);

// Block style, with long-form functions. Reads back as the same value.
std::string ToYaml(const Value& value);

}  // namespace sam
