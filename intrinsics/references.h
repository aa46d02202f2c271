#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "document/value.h"

namespace sam {

// One mention of a resource, a parameter or a pseudo parameter. An Fn::Sub variable counts as the Ref or Fn::GetAtt
// that it stands for, unless the call binds it itself. Both branches of an Fn::If count.
struct Reference {
  enum class Kind : uint8_t { kRef, kGetAtt, kDependsOn };

  Kind kind = Kind::kRef;
  std::string target;
  std::string attribute{};  // Of an Fn::GetAtt; empty when a function computes it.
  Span span{};
};

// Old logical ID to new. All apply at once, so two IDs can swap.
using Renames = std::map<std::string, std::string, std::less<>>;

// What to write in place of a Ref or an Fn::GetAtt, or nothing to keep it.
using ReferenceReplacer = std::function<std::optional<Value>(const Reference&)>;

// In document order.
std::vector<Reference> FindReferences(const Value& value);
// Of one entry of Resources: its DependsOn too.
std::vector<Reference> FindResourceReferences(const Value& resource);
// Of all resources and outputs.
std::vector<Reference> FindTemplateReferences(const Value& document);

// Each reference keeps its spelling.
Value RenameReferences(const Value& value, const Renames& renames);
// Renames resources where they stand, and every reference to them in Resources and Outputs, DependsOn included.
// Of several resources that get one ID, the first is kept.
Value RenameResources(const Value& document, const Renames& renames);

// Inside an Fn::Sub, a text or a reference is written in place, and anything else becomes a variable of the call.
Value ReplaceReferences(const Value& value, const ReferenceReplacer& replace);
// The same in Resources and Outputs. A DependsOn entry is dropped when `replace` returns any value for it.
Value ReplaceTemplateReferences(const Value& document, const ReferenceReplacer& replace);

}  // namespace sam
