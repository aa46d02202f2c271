#include "stack/slot.h"

#include "document/text.h"
#include "stack/stack.h"

namespace sam {

IdClass ClassOf(SlotKind kind) {
  const bool revision = kind == SlotKind::kDeployment || kind == SlotKind::kVersion || kind == SlotKind::kLayer;
  return revision ? IdClass::kRevision : IdClass::kIdentity;
}

std::string_view ClassName(IdClass id_class) { return id_class == IdClass::kRevision ? "revision" : "identity"; }

bool IsProvisional(const Slot& slot) { return Contains(slot.preimage, kPlaceholderHost); }

}  // namespace sam
