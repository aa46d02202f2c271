#pragma once

#include <functional>
#include <optional>
#include <string>

#include "document/diagnostic.h"
#include "document/value.h"

namespace sam {

struct Snippet {
  std::string name;
  Value contents;
};

// Finds the snippet at a Location that is written in `from`, the name of a snippet or of the template. Nothing leaves
// the include in place.
using SnippetReader = std::function<std::optional<Snippet>(const Value& location, const std::string& from)>;

// Replaces each AWS::Include by its snippet, as CloudFormation does before SAM runs. Nothing when none was replaced.
// Throws InputError for a cycle.
std::optional<Value> ExpandIncludes(const Value& document, const std::string& name, const SnippetReader& read,
                                    Diagnostics& warnings);

}  // namespace sam
