#include "document/python2/dict.h"

#include <bit>

#include "document/python2/key_table.h"

namespace sam::python2 {
namespace {

// Value::order() is one of these, or the logarithm of a larger starting size.
constexpr uint8_t kPlain = 0;
// A table after an erase. No key is added before the next copy, so the tombstone need not be kept.
constexpr uint8_t kFrozen = 1;
constexpr uint8_t kSmallest = 3;

std::vector<Key> KeysOf(const Value& map) {
  std::vector<Key> keys;
  keys.reserve(map.size());
  for (const Entry& entry : map.Entries()) keys.push_back({Hash(entry.key), static_cast<uint32_t>(keys.size())});
  return keys;
}

void Rearrange(Value& map, const std::vector<Key>& keys) {
  size_t kept = 0;
  while (kept < keys.size() && keys[kept].index == kept) ++kept;
  if (kept == keys.size()) return;
  const std::span<Entry> old = map.EditEntries();
  std::vector<Entry> entries;
  entries.reserve(keys.size());
  for (const Key key : keys) entries.push_back(std::move(old[key.index]));
  map.SetEntries(std::move(entries));
}

// The entries take the order in which the last of `times` copies inserted them.
void Reinsert(Value& map, size_t times) {
  if (!IsTable(map)) return;
  if (map.order() == kFrozen) {
    map.set_order(kSmallest);
    --times;
  }
  if (map.size() > 1 && times > 0) {
    std::vector<Key> keys = KeysOf(map);
    Recopy(keys, StartingSize(map), times);
    Rearrange(map, keys);
  }
  map.set_order(kSmallest);
}

template <typename Visit>
void EditContainersIn(Value& value, const Visit& visit) {
  for (size_t i = 0; i < value.size(); ++i) {
    if (value.IsList() ? value[i].IsScalar() : value.Entries()[i].value.IsScalar()) continue;
    visit(value.IsList() ? value.EditItems()[i] : value.EditEntries()[i].value);
  }
}

void Flatten(Value& value) {
  Reinsert(value, 1);
  value.set_order(kPlain);
  EditContainersIn(value, Flatten);
}

}  // namespace

Value Table(std::initializer_list<std::pair<std::string_view, Value>> entries) {
  Value map = Value::Map(entries);
  map.set_order(kSmallest);
  return map;
}

bool IsTable(const Value& map) { return map.IsMap() && map.order() != kPlain; }

size_t StartingSize(const Value& map) { return map.order() >= kSmallest ? size_t{1} << map.order() : 0; }

Value Adopt(Value value) {
  value.set_authored(value.IsString());
  if (value.IsMap()) value.set_order(kSmallest);
  for (Entry& entry : value.EditEntries()) {
    entry.authored = true;
    entry.value = Adopt(std::move(entry.value));
  }
  if (value.IsList()) {
    for (Value& item : value.EditItems()) item = Adopt(std::move(item));
  }
  return value;
}

Value Derive(std::string text, const Value& like) {
  Value derived(std::move(text));
  derived.set_authored(like.authored());
  derived.set_span(like.span());
  return derived;
}

std::vector<const Entry*> InOrder(const Value& map) {
  const std::span<const Entry> stored = map.Entries();
  std::vector<const Entry*> entries;
  entries.reserve(stored.size());
  if (StartingSize(map) == 0 || stored.size() < 2) {
    for (const Entry& entry : stored) entries.push_back(&entry);
    return entries;
  }
  std::vector<Key> keys = KeysOf(map);
  Recopy(keys, StartingSize(map), 1);
  for (const Key key : keys) entries.push_back(&stored[key.index]);
  return entries;
}

Value Ordered(Value value) {
  Flatten(value);
  return value;
}

void DeepCopy(Value& value, size_t times) {
  if (times == 0) return;
  Reinsert(value, times);
  EditContainersIn(value, [times](Value& child) { DeepCopy(child, times); });
}

Value ShallowCopy(Value map) {
  if (!IsTable(map)) return map;
  Value copy = Table().At(map.span());
  Merge(copy, map);
  return copy;
}

void Merge(Value& map, const Value& other) {
  if (StartingSize(map) != 0) {
    KeyTable table(StartingSize(map));
    for (const Key key : KeysOf(map)) table.Insert(key);
    if (table.Reserve(other.size())) {
      Reinsert(map, 1);
      map.set_order(static_cast<uint8_t>(std::countr_zero(table.size())));
    }
  }
  for (const Entry* entry : InOrder(other)) map.SetEntry(*entry);
}

Value Erase(Value& map, std::string_view key) {
  if (IsTable(map) && map.Has(key)) {
    Reinsert(map, 1);
    map.set_order(kFrozen);
  }
  return map.Erase(key);
}

}  // namespace sam::python2
