#pragma once

#include <string>
#include <string_view>

#include "idgen/hash.h"
#include "stack/stack.h"

namespace sam {

// The part of a digest that a pin keeps.
inline std::string PinDigest(std::string_view digest) { return std::string(digest.substr(0, 20)); }

inline bool HasNoSlot(std::string_view id, const Stack& stack) {
  return stack.Resources().Has(id) && stack.SlotOf(id) == nullptr;
}

// A resource with no slot is itself for as long as it has its type.
inline std::string TypeDigest(std::string_view id, const Stack& stack) {
  return PinDigest(Sha1(stack.Resources()[id]["Type"].Text()));
}

}  // namespace sam
