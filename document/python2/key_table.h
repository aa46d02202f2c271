#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sam::python2 {

// A key's hash, and a number that tells the caller which key it is.
struct Key {
  uint64_t hash = 0;
  uint32_t index = 0;

  bool operator==(const Key&) const = default;
};

uint64_t Hash(std::string_view text);

// The hash table behind a Python 2.7 dict, which iterates in slot order. AWS's IDs were born there, and still
// depend on that order.
class KeyTable {
 public:
  static constexpr size_t kSmallest = 8;

  explicit KeyTable(size_t size = kSmallest) { Reset(size); }

  void Reset(size_t size);
  // The key must be new.
  void Insert(Key key);
  void Erase(Key key);
  // What a merge of `count` keys does before it inserts them. Returns whether the table was rebuilt.
  bool Reserve(size_t count);
  size_t size() const { return slots_.size(); }
  // Replaces the contents of `keys` with this table's, in iteration order.
  void Keys(std::vector<Key>& keys) const;

 private:
  static constexpr uint32_t kEmpty = 0;
  static constexpr uint32_t kErased = UINT32_MAX;

  static bool IsLive(uint32_t slot) { return slot != kEmpty && slot != kErased; }
  static uint64_t Next(uint64_t position, uint64_t perturb) { return position * 5 + perturb + 1; }
  uint32_t& FreeSlot(uint64_t hash);
  void Rebuild(size_t above);

  std::vector<uint32_t> slots_;  // Positions in keys_, plus one.
  std::vector<Key> keys_;
  std::vector<Key> scratch_;
  size_t live_ = 0;
  size_t occupied_ = 0;
};

// `keys` were inserted in this order into a table of `size` slots. Gives the order of insertion after `times`
// deep copies, each of which inserts the keys, as it meets them, into a smallest table.
void Recopy(std::vector<Key>& keys, size_t size, size_t times);

}  // namespace sam::python2
