#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "document/value.h"

namespace sam {

// A change that the author makes to a SAM template.
struct SourceEdit {
  enum class Kind : uint8_t { kSet, kRemove, kRename };

  Kind kind = Kind::kSet;
  std::vector<std::string> path;
  Value value{};  // What to set, or the key's new name. Renaming a resource renames the references to it.
};

using SourceEdits = std::vector<SourceEdit>;

const Value& ValueAt(const Value& document, const std::vector<std::string>& path);

// In order.
Value ApplyEdits(Value source, const SourceEdits& edits);

// A comment for each edit, in order, then YAML with the values to set.
std::string WriteSnippet(const SourceEdits& edits);

}  // namespace sam
