#include "stack/stack.h"

namespace sam {

const Origin* Stack::OriginOf(std::string_view id) const {
  const auto found = origins.find(id);
  return found != origins.end() ? &found->second : nullptr;
}

const Slot* Stack::SlotOf(std::string_view id) const {
  for (const Slot& slot : slots) {
    if (slot.id == id) return &slot;
  }
  return nullptr;
}

Span Stack::SpanOf(std::string_view id) const {
  const Origin* origin = OriginOf(id);
  const Span own = Resources().Has(id) ? Resources().KeySpan(id) : Span();
  return own.Or(origin != nullptr ? origin->span : Span()).Or(document.KeySpan("Resources"));
}

Span FirstSpan(const Value& value) {
  if (value.span().Known()) return value.span();
  for (const Value& item : value.Items()) {
    if (const Span span = FirstSpan(item); span.Known()) return span;
  }
  for (const Entry& entry : value.Entries()) {
    if (const Span span = FirstSpan(entry.value); span.Known()) return span;
  }
  return {};
}

}  // namespace sam
