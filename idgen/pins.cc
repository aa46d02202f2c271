#include "idgen/pins.h"

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "idgen/hash.h"
#include "idgen/slot_values.h"
#include "idgen/unseen_changes.h"

namespace sam {
namespace {

constexpr size_t kDigestLength = 20;

using Candidates = std::vector<const Pin*>;
using PinsBySlot = std::map<std::string_view, Candidates>;

std::string InWords(const Value& identity) {
  std::vector<std::string> words;
  for (const Entry& input : identity.Entries()) {
    if (!input.value.IsNull()) words.push_back(input.value.IsString() ? input.value.Text() : ToJson(input.value));
  }
  return Join(words, " ");
}

// Keeps the preferred ones, when there are any.
template <typename Predicate>
void Prefer(Candidates& pins, Predicate preferred) {
  if (std::any_of(pins.begin(), pins.end(), preferred))
    std::erase_if(pins, [&](const Pin* pin) { return !preferred(pin); });
}

// One of the pins whose digests match. Environments can agree on a digest and still have deployed different IDs.
const Pin* Choose(Candidates pins, const Slot& slot, const Environment& environment) {
  Prefer(pins, [&](const Pin* pin) { return pin->stack == environment.stack_name; });
  // Between pins that name their stacks, only the stack's name may decide.
  if (slot.kind == SlotKind::kDeployment ||
      std::all_of(pins.begin(), pins.end(), [](const Pin* pin) { return pin->stack.empty(); })) {
    Prefer(pins, [&](const Pin* pin) { return pin->id == slot.legacy_id; });
  }
  const auto rival = std::find_if(pins.begin(), pins.end(), [&](const Pin* pin) { return pin->id != pins[0]->id; });
  if (rival == pins.end()) return pins[0];
  // A new Deployment of the same API does no harm.
  if (slot.kind == SlotKind::kDeployment) return nullptr;
  throw InputError(
      {{.span = pins[0]->span,
        .message = Concat("`", slot.key, "` is pinned to both `", pins[0]->id, "` and `", (*rival)->id, "`"),
        .notes = {{(*rival)->span, "the other pin"}},
        .help = "name the stack with --stack-name or --config-env, or delete the pin that is not deployed"}});
}

Diagnostic Lapsed(const Pin& pin, const Slot& slot, const Stack& stack) {
  const bool identity = ClassOf(slot.kind) == IdClass::kIdentity;
  return {
      .severity = identity ? Severity::kWarning : Severity::kNote,
      .span = FirstSpan(slot.inputs).Or(stack.SpanOf(slot.id)),
      .message = Concat("the pin of `", slot.key, "` to `", pin.id, "` has lapsed, because ",
                        identity ? "it names something else now" : "the content has changed"),
      .help = identity ? Concat("it was for `", pin.names, "`; check the parameter values, or delete the pin") : ""};
}

// The pin of a slot that has this digest, if one holds.
const Pin* Holding(const Candidates& pins, std::string_view digest, const Slot& slot, const Stack& stack,
                   const Environment& environment, Diagnostics& warnings) {
  Candidates holding = pins;
  std::erase_if(holding, [&](const Pin* pin) { return pin->digest != digest.substr(0, kDigestLength); });
  if (!holding.empty()) return Choose(std::move(holding), slot, environment);
  warnings.push_back(Lapsed(*pins[0], slot, stack));
  return nullptr;
}

// Slots that share a resource go on sharing it, unless their own pins part them.
void ExtendToSharers(const SlotIds& pinned, const Stack& stack, Naming& naming) {
  SlotIds by_resource;
  for (const Slot& slot : stack.slots) {
    if (const auto found = pinned.find(slot.key); found != pinned.end()) by_resource.emplace(slot.id, found->second);
  }
  for (const Slot& slot : stack.slots) {
    const auto found = by_resource.find(slot.id);
    if (found != by_resource.end() && !pinned.contains(slot.key)) naming.ids[slot.key] = found->second;
  }
}

bool HasNoSlot(std::string_view id, const Stack& stack) {
  return stack.Resources().Has(id) && stack.SlotOf(id) == nullptr;
}

// A resource with no slot is itself for as long as it has its type.
std::string TypeDigest(std::string_view id, const Stack& stack) {
  return Sha1(stack.Resources()[id]["Type"].Text()).substr(0, kDigestLength);
}

void PinOthers(const PinsBySlot& by_slot, const Stack& stack, const Environment& environment, Naming& naming,
               Diagnostics& warnings) {
  for (const auto& [id, pins] : by_slot) {
    if (!HasNoSlot(id, stack)) continue;
    const Slot slot{.kind = SlotKind::kDomain, .key = std::string(id), .id = std::string(id)};
    if (const Pin* pin = Holding(pins, TypeDigest(id, stack), slot, stack, environment, warnings)) {
      naming.others[slot.id] = pin->id;
    }
  }
}

// These IDs do not start with their API's, so they outlive it when it is renamed or another takes its domain over.
bool OutlivesOwner(SlotKind kind) {
  return kind == SlotKind::kDomain || kind == SlotKind::kRecordSetGroup || kind == SlotKind::kSeparateRecordSetGroup ||
         kind == SlotKind::kAccessAssociation;
}

// Hands each pin whose slot is gone to a slot with no pin that names the same thing, and reports the rest.
void RehomePins(PinsBySlot& by_slot, const Stack& stack, SlotValues& values, Diagnostics& warnings) {
  PinsBySlot orphans = by_slot;
  for (const Slot& slot : stack.slots) orphans.erase(slot.key);
  std::erase_if(orphans, [&](const auto& entry) { return HasNoSlot(entry.first, stack); });
  if (orphans.empty()) return;
  std::map<std::string_view, Candidates> by_digest;
  for (const auto& [key, pins] : orphans) {
    for (const Pin* pin : pins) by_digest[pin->digest].push_back(pin);
  }
  for (const Slot& slot : stack.slots) {
    if (!OutlivesOwner(slot.kind) || by_slot.contains(slot.key)) continue;
    const auto found = by_digest.find(values.Of(slot).digest.substr(0, kDigestLength));
    if (found == by_digest.end()) continue;
    by_slot[slot.key] = found->second;
    for (const Pin* pin : found->second) orphans.erase(pin->slot);
  }
  for (const auto& [key, pins] : orphans) {
    warnings.push_back(
        {.severity = Severity::kNote,
         .span = pins[0]->span,
         .message = Concat("the pin to `", pins[0]->id, "` is unused, because the template has no `", key, "`")});
  }
}

}  // namespace

bool IsForStack(const Pin& pin, const Environment& environment) {
  return (pin.region.empty() || pin.region == environment.region) &&
         (pin.stack.empty() || pin.stack == environment.stack_name.value_or(pin.stack));
}

Pins PinSlots(const Stack& stack, const Environment& environment, const SlotIds& ids) {
  std::vector<Slot> slots = stack.slots;
  std::erase_if(slots, [&](const Slot& slot) { return !ids.contains(slot.key); });
  SlotValues values(stack, environment);
  values.RequireValues(slots, "the pin of");
  Pins pins;
  for (const Slot& slot : slots) {
    const SlotValue& value = values.Of(slot);
    Pin& pin = pins.emplace_back(Pin{slot.key, ids.at(slot.key), value.digest.substr(0, kDigestLength)});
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
    }
  }
  return pins;
}

std::string DeploymentHash(const Value& deployment) {
  const std::string& description = deployment["Properties"]["Description"].Text();
  return description.substr(description.rfind(' ') + 1);
}

void ApplyPins(const Pins& pins, const Stack& stack, const Environment& environment, Naming& naming,
               Diagnostics& warnings) {
  PinsBySlot by_slot;
  for (const Pin& pin : pins) {
    if (IsForStack(pin, environment)) by_slot[pin.slot].push_back(&pin);
  }
  if (by_slot.empty() && !pins.empty()) {
    warnings.push_back({.severity = Severity::kWarning,
                        .span = pins[0].span,
                        .message = "every pin is for another stack or region, so none applies",
                        .help = "check --stack-name and --region"});
  }
  SlotValues values(stack, environment);
  RehomePins(by_slot, stack, values, warnings);
  std::vector<Slot> slots = stack.slots;
  std::erase_if(slots, [&](const Slot& slot) { return !by_slot.contains(slot.key); });
  values.RequireValues(slots, "the pin of");
  SlotIds pinned;
  for (const Slot& slot : slots) {
    if (const Pin* pin = Holding(by_slot[slot.key], values.Of(slot).digest, slot, stack, environment, warnings)) {
      // AWS's ID may follow a secret, and the pin cannot.
      if (!naming.ids.contains(slot.key) && !HiddenParameter(values.Of(slot).used.parameters, stack.document).empty()) {
        WarnOfUnseenChanges(slot, values.Of(slot), stack, warnings);
      }
      pinned[slot.key] = naming.ids[slot.key] = pin->id;
      naming.hashes.erase(slot.key);
      if (!pin->hash.empty()) naming.hashes[slot.key] = pin->hash;
    }
  }
  ExtendToSharers(pinned, stack, naming);
  PinOthers(by_slot, stack, environment, naming, warnings);
}

}  // namespace sam
