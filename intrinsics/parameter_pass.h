#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "document/budget.h"
#include "document/value.h"
#include "intrinsics/environment.h"

namespace sam {

// SAM's own, partial resolution, which decides what AWS hashes. It is not evaluation: a Ref to a parameter, the
// region or the partition becomes its value, Fn::Sub text is filled in but keeps its wrapper, and no other
// function is folded.
class ParameterPass {
 public:
  // `authored`: whether parameter values count as Python 2 template text.
  ParameterPass(const Value& document, const Environment& environment, bool authored);

  Value Resolve(const Value& value);
  // Compat: AWS resolves by editing, so everything but an outermost Ref also changes in the original.
  Value ResolveInPlace(Value& value);
  // Folds each Fn::FindInMap whose three arguments are text and name an entry.
  Value ResolveMappings(const Value& value) const;

 private:
  std::optional<Value> Rewrite(const Value& value, size_t depth);
  std::string Fill(const Value& text);

  Value values_;
  Value mappings_;
  DocumentBudget budget_;
};

// Calls `replace` with the name in each `${Name}` that SAM recognises, and splices in what it returns.
std::string ReplaceSamVariables(std::string_view text,
                                const std::function<std::optional<std::string>(std::string_view)>& replace);

// An Fn::Sub with other text, in either of its forms.
Value WithSubText(const Value& call, std::string text);
const Value& SubText(const Value& call);

// A copy of a list or map in which `rewrite` has replaced some children; nothing when it replaced none.
// Untouched parts stay shared.
template <typename Rewrite>
std::optional<Value> RewriteChildren(const Value& value, const Rewrite& rewrite) {
  std::optional<Value> result;
  const std::span<const Value> items = value.Items();
  const std::span<const Entry> entries = value.Entries();
  for (size_t i = 0; i < items.size() + entries.size(); ++i) {
    const Value& old = items.empty() ? entries[i].value : items[i];
    if (old.IsScalar()) continue;
    std::optional<Value> child = rewrite(old);
    if (!child) continue;
    if (!result) result = value;
    (items.empty() ? result->EditEntries()[i].value : result->EditItems()[i]) = std::move(*child);
  }
  return result;
}

}  // namespace sam
