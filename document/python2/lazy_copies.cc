#include "document/python2/lazy_copies.h"

#include "document/python2/dict.h"

namespace sam::python2 {

LazyCopies::LazyCopies(Value map) : map_(std::move(map)), copies_of_entry_(map_.size()), size_(StartingSize(map_)) {
  for (const Entry& entry : map_.Entries()) keys_.push_back({Hash(entry.key), static_cast<uint32_t>(keys_.size())});
}

void LazyCopies::CatchUpKeys() {
  size_t owed = copies_ - std::exchange(copies_of_keys_, copies_);
  if (owed == 0 || !IsTable(map_)) return;
  // A table that iterates as it is stored is copied in that order.
  if (size_ == 0) --owed;
  Recopy(keys_, size_ == 0 ? KeyTable::kSmallest : size_, owed);
  size_ = KeyTable::kSmallest;
}

Value& LazyCopies::Edit(const Value& key) {
  const Entry* entry = map_.FindEntry(key.Text());
  if (entry == nullptr) {
    CatchUpKeys();
    keys_.push_back({Hash(key.Text()), static_cast<uint32_t>(keys_.size())});
    copies_of_entry_.push_back(copies_);
    return map_.SetEntry(Entry::Keyed(key, {}));
  }
  const auto position = static_cast<size_t>(entry - map_.Entries().data());
  Value& value = map_.EditEntries()[position].value;
  python2::DeepCopy(value, copies_ - std::exchange(copies_of_entry_[position], copies_));
  return value;
}

std::vector<Value> LazyCopies::Keys() {
  CatchUpKeys();
  std::vector<Key> order = keys_;
  if (size_ != 0) Recopy(order, size_, 1);
  std::vector<Value> keys;
  keys.reserve(order.size());
  for (const Key key : order) keys.push_back(map_.Entries()[key.index].Key());
  return keys;
}

Value LazyCopies::Take() && {
  CatchUpKeys();
  std::vector<Entry> entries;
  entries.reserve(keys_.size());
  for (const Key key : keys_) {
    entries.push_back(std::move(map_.EditEntries()[key.index]));
    python2::DeepCopy(entries.back().value, copies_ - copies_of_entry_[key.index]);
  }
  map_.SetEntries(std::move(entries));
  if (copies_ > 0 && IsTable(map_)) map_.set_order(Table().order());
  return std::move(map_);
}

}  // namespace sam::python2
