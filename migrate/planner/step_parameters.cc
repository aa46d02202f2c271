#include "migrate/planner/step_parameters.h"

#include "document/text.h"
#include "intrinsics/parameters.h"

namespace sam {
namespace {

// As CloudFormation takes it, or null when it is not known.
Value TextOf(const DiffSide& side, const std::string& name) {
  const Value* given = side.environment.parameters.Find(name);
  const Value& value = given != nullptr ? *given : side.stack.document["Parameters"][name]["Default"];
  if (value.IsNull()) return {};
  const Value list = AsList(value);
  std::vector<std::string> items;
  for (const Value& item : list.Items()) items.push_back(item.ScalarText());
  return Join(items, ",");
}

}  // namespace

Value AssumedParameters(const DiffSide& deployed, const DiffSide& goal) {
  Value assumed = Value::Map();
  for (const Entry& parameter : deployed.stack.document["Parameters"].Entries()) {
    if (IsSecretParameter(parameter.value) || IsStoredParameter(parameter.value)) continue;
    if (IsSecretParameter(goal.stack.document["Parameters"][parameter.key])) continue;
    if (Value text = TextOf(deployed, parameter.key); !text.IsNull()) assumed.Set(parameter.key, std::move(text));
  }
  return assumed;
}

Value ChangedParameters(const DiffSide& deployed, const DiffSide& goal) {
  Value changed = Value::Map();
  for (const Entry& parameter : goal.stack.document["Parameters"].Entries()) {
    const std::string& name = parameter.key;
    const Value* old = deployed.stack.document["Parameters"].Find(name);
    const Value text = TextOf(goal, name);
    const bool given = goal.environment.parameters.Has(name);
    // The previous value of a parameter that stops being an SSM type is its key.
    const bool was_key = old != nullptr && IsStoredParameter(*old) && !IsStoredParameter(parameter.value);
    const bool same = !was_key && text == TextOf(deployed, name);
    if (old == nullptr ? !given && !text.IsNull() : text.IsNull() || same) continue;
    const bool secret = IsSecretParameter(parameter.value) || (old != nullptr && IsSecretParameter(*old));
    changed.Set(name, secret ? Value() : text);
  }
  return changed;
}

}  // namespace sam
