#include "transform/context.h"

#include <algorithm>

#include "document/text.h"

namespace sam {
namespace {

bool Holds(const Value& tree, const Value& value) {
  if (tree.span() == value.span() && tree.kind() == value.kind()) return true;
  return std::any_of(tree.Items().begin(), tree.Items().end(), [&](const Value& item) { return Holds(item, value); }) ||
         std::any_of(tree.Entries().begin(), tree.Entries().end(),
                     [&](const Entry& entry) { return Holds(entry.value, value); });
}

}  // namespace

void Context::Attempt(const std::string& id, Span span, const std::function<void()>& step) {
  if (broken.contains(id)) return;
  try {
    step();
  } catch (const InputError& failure) {
    broken.insert(id);
    for (Diagnostic error : failure.diagnostics()) {
      error.span = error.span.Or(span);
      error.message = Concat("resource `", id, "`: ", error.message);
      errors.push_back(std::move(error));
    }
  }
}

// A merged map takes the resource's own span, so a span inside Globals means the very same object.
bool Context::IsSharedGlobal(const Value& value) const { return value.span().Known() && Holds(globals, value); }

}  // namespace sam
