#include "transform/analysis.h"

#include <optional>

#include "document/text.h"
#include "idgen/id_findings.h"
#include "idgen/slot_values.h"
#include "intrinsics/parameters.h"
#include "transform/parameter_probe.h"

namespace sam {
namespace {

// Empty when SAM needs a hidden value as text, as for an alias's name.
Stack BlindStack(const Value& document, const TranslateOptions& options) {
  try {
    return ExpandWithoutHiddenValues(document, options);
  } catch (const InputError&) {
    return {};
  }
}

Names IgnoredParameters(const Slot& slot, Names parameters, ParameterProbe& probe) {
  std::erase_if(parameters, [&](const std::string& name) { return probe.Moves(slot, name).value_or(true); });
  return parameters;
}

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
  const Stack blind = BlindStack(document, options);
  SlotValues values(blind, environment);
  Naming pinned;
  Diagnostics repeated;
  ApplyPins(options.pins, blind, environment, pinned, repeated);
  std::map<std::string_view, const Slot*> blind_slots;
  for (const Slot& slot : blind.slots) blind_slots[slot.key] = &slot;

  Analysis analysis;
  ParameterProbe probe(document, environment);
  for (const Slot& slot : stack.slots) {
    const Slot* twin = blind_slots[slot.key];
    IdExplanation& id = analysis.ids.emplace_back(Explain(slot, stack, twin, values));
    id.pinned = pinned.ids.contains(slot.key);
    if (twin == nullptr || options.scheme != &LegacyScheme() || values.Exists(*twin) == Truth::kFalse) continue;
    std::optional<Finding> finding;
    if (ClassOf(slot.kind) == IdClass::kRevision) {
      finding =
          FindBlindRevision(*twin, blind, values, IgnoredParameters(slot, values.Of(*twin).used.parameters, probe));
    } else if (!id.pinned) {
      finding = FindFragileId(*twin, blind, values);
    }
    if (!finding) continue;
    finding->logical_id = slot.id;
    finding->message = ReplaceAll(finding->message, twin->id, slot.id);
    analysis.findings.push_back(*std::move(finding));
  }
  return analysis;
}

}  // namespace sam
