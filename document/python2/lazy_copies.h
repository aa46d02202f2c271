#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "document/python2/key_table.h"
#include "document/value.h"

namespace sam::python2 {

// A map that is deep-copied many times, with few edits in between. A copy is only counted, and each entry
// catches up when it is next edited; AWS copies the whole API body four times for each route.
class LazyCopies {
 public:
  explicit LazyCopies(Value map = Value::Map());

  void DeepCopy() { ++copies_; }
  // The contents, in no particular order at any depth.
  const Value& Peek() const { return map_; }
  // The value under a string key; a null is added when it is missing.
  Value& Edit(const Value& key);
  // The keys in iteration order.
  std::vector<Value> Keys();
  Value Take() &&;

 private:
  void CatchUpKeys();

  Value map_;  // Its entries never move, so that a position names a key.
  std::vector<size_t> copies_of_entry_;
  std::vector<Key> keys_;  // As inserted into a table of size_ slots.
  size_t size_;
  size_t copies_of_keys_ = 0;
  size_t copies_ = 0;
};

}  // namespace sam::python2
