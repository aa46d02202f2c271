#include "document/python2/key_table.h"

#include <algorithm>

#include "document/text.h"

namespace sam::python2 {

uint64_t Hash(std::string_view text) {
  uint64_t hash = 0;
  uint64_t length = 0;
  for (; !text.empty(); ++length) {
    uint64_t point = static_cast<unsigned char>(text.front());
    if (point < 0x80) {
      text.remove_prefix(1);
    } else {
      point = TakeCodePoint(text);
    }
    if (length == 0) hash = point << 7;
    hash = hash * 1000003 ^ point;
  }
  return hash ^ length;
}

void KeyTable::Reset(size_t size) {
  slots_.assign(size, kEmpty);
  keys_.clear();
  live_ = occupied_ = 0;
}

inline uint32_t& KeyTable::FreeSlot(uint64_t hash) {
  const size_t mask = slots_.size() - 1;
  uint64_t position = hash;
  for (uint64_t perturb = hash; IsLive(slots_[position & mask]); perturb >>= 5) position = Next(position, perturb);
  return slots_[position & mask];
}

void KeyTable::Insert(Key key) {
  uint32_t& slot = FreeSlot(key.hash);
  occupied_ += slot == kEmpty ? 1 : 0;
  ++live_;
  keys_.push_back(key);
  slot = static_cast<uint32_t>(keys_.size());
  if (occupied_ * 3 >= slots_.size() * 2) Rebuild(live_ * (live_ > 50000 ? 2 : 4));
}

void KeyTable::Erase(Key key) {
  const auto holds = [&](uint32_t slot) { return IsLive(slot) && keys_[slot - 1] == key; };
  const auto slot = std::find_if(slots_.begin(), slots_.end(), holds);
  if (slot == slots_.end()) return;
  *slot = kErased;
  --live_;
}

bool KeyTable::Reserve(size_t count) {
  if (count == 0 || (occupied_ + count) * 3 < slots_.size() * 2) return false;
  Rebuild((live_ + count) * 2);
  return true;
}

void KeyTable::Keys(std::vector<Key>& keys) const {
  // Live slots fall at random, so this counts them instead of branching on them.
  keys.resize(live_ + 1);
  Key* next = keys.data();
  for (const uint32_t slot : slots_) {
    next->index = slot;
    next += IsLive(slot) ? 1 : 0;
  }
  keys.pop_back();
  for (Key& key : keys) key = keys_[key.index - 1];
}

void KeyTable::Rebuild(size_t above) {
  size_t size = kSmallest;
  while (size <= above) size *= 2;
  Keys(scratch_);
  keys_.swap(scratch_);
  slots_.assign(size, kEmpty);
  occupied_ = live_;
  uint32_t position = 0;
  for (const Key key : keys_) FreeSlot(key.hash) = ++position;
}

void Recopy(std::vector<Key>& keys, size_t size, size_t times) {
  KeyTable table(size);
  // The order may never settle, but it soon repeats, so whole cycles are skipped (Brent's method).
  std::vector<Key> landmark;
  size_t landmark_at = 0;
  for (size_t done = 1; done <= times; ++done) {
    for (const Key key : keys) table.Insert(key);
    table.Keys(keys);
    table.Reset(KeyTable::kSmallest);
    if (keys == landmark) {
      times = done + (times - done) % (done - landmark_at);
    } else if (done >= 2 * landmark_at && done + 1 < times) {
      landmark = keys;
      landmark_at = done;
    }
  }
}

}  // namespace sam::python2
