// `sam deploy` keeps a parameter's deployed value, so a new Default reaches only new stacks.

#include <algorithm>

#include "diff/hazards/rules.h"
#include "document/text.h"
#include "intrinsics/parameters.h"

namespace sam::diff {

void CheckDefaultIgnored(Comparison& comparison, Hazards& hazards) {
  const std::vector<std::string>& overridden = comparison.options.overridden_parameters;
  for (const Entry& parameter : comparison.after.document()["Parameters"].Entries()) {
    const Value& old = comparison.before.document()["Parameters"][parameter.key];
    const Value& fallback = parameter.value["Default"];
    if (old.IsNull() || fallback.IsNull() || CompareValues(old["Default"], fallback) == Sameness::kSame) continue;
    if (std::find(overridden.begin(), overridden.end(), parameter.key) != overridden.end()) continue;
    const std::optional<Value> kept = ParameterValue(parameter.key, parameter.value, comparison.after.environment());
    if (kept == ParameterValue(parameter.key, parameter.value, {}) || (!kept && old["Default"].IsNull())) continue;
    const bool secret = IsSecretParameter(parameter.value) || IsSecretParameter(old);
    const bool quotable = !secret && kept && kept->IsString();
    hazards.push_back(
        {{.rule = "default-ignored",
          .logical_id = parameter.key,
          .span = secret ? parameter.key_span : fallback.span().Or(parameter.key_span),
          .message = Concat("the default of `", parameter.key, "` changes",
                            quotable ? Concat(" to `", fallback.ScalarText(), "`") : "",
                            ", but a deployed stack keeps its value", quotable ? Concat(", `", kept->Text(), "`") : ""),
          .remedy = Concat("pass the new value once, with `--parameter-overrides ", parameter.key,
                           "=VALUE` or in samconfig")}});
  }
}

}  // namespace sam::diff
