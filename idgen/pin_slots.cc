// Makes pins.

#include "document/text.h"
#include "document/write.h"
#include "idgen/pin_digest.h"
#include "idgen/pins.h"
#include "idgen/slot_values.h"

namespace sam {
namespace {

std::string InWords(const Value& identity) {
  std::vector<std::string> words;
  for (const Entry& input : identity.Entries()) {
    if (!input.value.IsNull()) words.push_back(input.value.IsString() ? input.value.Text() : ToJson(input.value));
  }
  return Join(words, " ");
}

}  // namespace

Pins PinSlots(const Stack& stack, const Environment& environment, const SlotIds& ids) {
  std::vector<Slot> slots = stack.slots;
  std::erase_if(slots, [&](const Slot& slot) { return !ids.contains(slot.key); });
  SlotValues values(stack, environment);
  values.RequireValues(slots, "the pin of");
  Pins pins;
  for (const Slot& slot : slots) {
    const SlotValue& value = values.Of(slot);
    Pin& pin = pins.emplace_back(Pin{slot.key, ids.at(slot.key), PinDigest(value.digest)});
    if (ClassOf(slot.kind) == IdClass::kIdentity) pin.names = InWords(value.value);
    if (slot.kind == SlotKind::kDeployment && pin.id == slot.id) pin.hash = DeploymentHash(stack.Resources()[slot.id]);
  }
  for (const auto& [key, id] : ids) {
    if (HasNoSlot(key, stack)) pins.push_back({key, id, TypeDigest(key, stack), stack.Resources()[key]["Type"].Text()});
  }
  for (Pin& pin : pins) {
    if (environment.stack_name) {
      pin.stack = *environment.stack_name;
      pin.region = environment.region;
      pin.account = environment.account_id.value_or("");
    }
  }
  return pins;
}

std::string DeploymentHash(const Value& deployment) {
  const std::string& description = deployment["Properties"]["Description"].Text();
  return description.substr(description.rfind(' ') + 1);
}

}  // namespace sam
