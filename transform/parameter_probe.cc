#include "transform/parameter_probe.h"

#include "intrinsics/parameters.h"

namespace sam {

ParameterProbe::ParameterProbe(Value document, Environment environment)
    : document_(std::move(document)), environment_(std::move(environment)) {}

std::optional<bool> ParameterProbe::Moves(const Slot& slot, const std::string& parameter) {
  if (!document_["Parameters"].Has(parameter)) return std::nullopt;
  const auto [entry, added] = probed_.try_emplace(parameter);
  if (added) entry->second = IdsWithAnotherValue(parameter);
  const auto found = entry->second.find(slot.key);
  return found == entry->second.end() ? std::nullopt : std::optional(found->second != slot.legacy_id);
}

SlotIds ParameterProbe::IdsWithAnotherValue(const std::string& parameter) const {
  const std::string text =
      ParameterValue(parameter, document_["Parameters"][parameter], environment_).value_or(Value()).ScalarText();
  Environment changed = environment_;
  // The start changes, because an ID takes only the start of AutoPublishCodeSha256.
  changed.parameters.Set(parameter, (text.starts_with('1') ? "2" : "1") + text);
  SlotIds ids;
  try {
    Diagnostics repeated;
    for (const Slot& slot : Translate(document_, {.environment = changed}, repeated).slots) ids[slot.key] = slot.id;
  } catch (const InputError&) {
    return {};
  }
  return ids;
}

}  // namespace sam
