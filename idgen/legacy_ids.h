#pragma once

#include <string>
#include <string_view>

#include "document/value.h"
#include "stack/slot.h"

namespace sam {

struct LegacyId {
  std::string id;
  std::string preimage{};  // Empty when the ID holds no hash.
};

// The ID that AWS gives an identity slot, from a map of its inputs (see SlotKind) as AWS sees them.
// Given evaluated inputs, it is the ID of the all-literal template.
LegacyId LegacyIdentityId(SlotKind kind, std::string_view prefix, const Value& inputs);

}  // namespace sam
