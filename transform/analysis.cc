#include "transform/analysis.h"

#include <optional>

#include "idgen/id_findings.h"
#include "idgen/slot_values.h"
#include "intrinsics/parameters.h"

namespace sam {
namespace {

// Nothing when SAM refuses the template with these values.
std::optional<Stack> TryLegacy(const Value& document, const Environment& environment) {
  try {
    Diagnostics repeated;
    return Translate(document, {.environment = environment}, repeated);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

SlotIds LegacyIds(const Stack& stack) {
  SlotIds ids;
  for (const Slot& slot : stack.slots) ids[slot.key] = slot.legacy_id;
  return ids;
}

// Finds the parameters that an ID ignores by trying other values, so that it cannot disagree with the transform.
class ParameterProbe {
 public:
  ParameterProbe(const Value& document, const Environment& environment, const Stack& stack)
      : document_(document), environment_(environment), ids_(LegacyIds(stack)) {}

  Names Ignored(const Slot& slot, const Names& parameters) {
    Names ignored;
    for (const std::string& name : parameters) {
      if (!document_["Parameters"].Has(name)) continue;
      const SlotIds& probed = Probed(name);
      const auto found = probed.find(slot.key);
      if (found != probed.end() && found->second == ids_[slot.key]) ignored.insert(name);
    }
    return ignored;
  }

 private:
  const SlotIds& Probed(const std::string& name) {
    const auto [entry, added] = probed_.try_emplace(name);
    if (!added) return entry->second;
    const Value value = ParameterValue(name, document_["Parameters"][name], environment_).value_or(Value());
    Environment changed = environment_;
    changed.parameters.Set(name, (value.ScalarText().starts_with('1') ? "2" : "1") + value.ScalarText());
    if (const std::optional<Stack> stack = TryLegacy(document_, changed)) entry->second = LegacyIds(*stack);
    return entry->second;
  }

  const Value& document_;
  const Environment& environment_;
  SlotIds ids_;
  std::map<std::string, SlotIds> probed_;
};

bool HasSecret(const Slot& slot, const Slot* blind, const Value& document) {
  if (blind != nullptr && blind->preimage == slot.preimage) return false;
  for (const Entry& parameter : document["Parameters"].Entries()) {
    if (IsSecretParameter(parameter.value)) return true;
  }
  return false;
}

IdExplanation Explain(const Slot& slot, const Stack& stack, const Slot* blind, SlotValues& values) {
  IdExplanation id{slot, stack.Resources()[slot.id]["Type"].Text(), SlotSpan(slot, stack)};
  id.provisional = IsProvisional(slot);
  id.secret = HasSecret(slot, blind, stack.document);
  if (id.secret) id.slot.preimage.clear();
  if (blind == nullptr) return id;
  id.missing = values.Of(*blind).used.missing;
  id.resolved = values.Of(*blind).value;
  if (id.missing.empty()) id.resolved_id = values.IdOf(*blind);
  return id;
}

}  // namespace

Analysis Analyze(const Value& document, const TranslateOptions& options, Diagnostics& warnings) {
  const Environment& environment = options.environment;
  const Stack stack = Translate(document, options, warnings);
  const Stack blind = ExpandWithoutHiddenValues(document, options);
  SlotValues values(blind, environment);
  Naming pinned;
  Diagnostics repeated;
  ApplyPins(options.pins, blind, environment, pinned, repeated);
  std::map<std::string_view, const Slot*> blind_slots;
  for (const Slot& slot : blind.slots) blind_slots[slot.key] = &slot;

  Analysis analysis;
  ParameterProbe probe(document, environment, stack);
  for (const Slot& slot : stack.slots) {
    const Slot* twin = blind_slots[slot.key];
    IdExplanation& id = analysis.ids.emplace_back(Explain(slot, stack, twin, values));
    id.pinned = pinned.ids.contains(slot.key);
    if (twin == nullptr || options.scheme != &LegacyScheme() || values.Exists(*twin) == Truth::kFalse) continue;
    std::optional<Finding> finding;
    if (ClassOf(slot.kind) == IdClass::kRevision) {
      finding = FindBlindRevision(*twin, blind, values, probe.Ignored(slot, values.Of(*twin).used.parameters));
    } else if (!id.pinned) {
      finding = FindFragileId(*twin, blind, values);
    }
    if (!finding) continue;
    finding->logical_id = slot.id;
    analysis.findings.push_back(*std::move(finding));
  }
  return analysis;
}

}  // namespace sam
