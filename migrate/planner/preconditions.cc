#include "migrate/planner/preconditions.h"

#include "document/text.h"
#include "document/write.h"
#include "intrinsics/evaluator.h"
#include "intrinsics/parameters.h"
#include "intrinsics/references.h"

namespace sam {
namespace {

// A hash of a parameter with no value is not the hash that AWS makes.
void CheckHashedValues(const DiffSide& side, Diagnostics& errors) {
  const Value& declared = side.stack.document["Parameters"];
  Evaluator evaluator(side.stack.document, side.environment);
  for (const Slot& slot : side.stack.slots) {
    if (ClassOf(slot.kind) != IdClass::kIdentity || slot.preimage.empty()) continue;
    if (evaluator.Exists(side.stack.Resources()[slot.id]) == Truth::kFalse) continue;
    for (const Reference& reference : FindReferences(slot.inputs)) {
      const std::string& name = reference.target;
      if (!declared.Has(name) || ParameterValue(name, declared[name], side.environment)) continue;
      errors.push_back(
          {.span = reference.span,
           .message = Concat("the logical ID of `", slot.key, "` depends on `", name, "`, which has no value"),
           .help = Concat("pass ", OptionThatSupplies(name))});
    }
  }
}

void CheckExists(const DiffSide& side, const std::string& id, Diagnostics& errors) {
  Dependencies used;
  if (Evaluator(side.stack.document, side.environment).Exists(side.stack.Resources()[id], &used) == Truth::kTrue)
    return;
  errors.push_back({.span = side.stack.SpanOf(id),
                    .message = Concat("whether `", id, "` exists depends on a value that is not known"),
                    .help = used.missing.empty() ? "" : Concat("pass ", OptionThatSupplies(*used.missing.begin()))});
}

// Translates with a marker in place of each secret, as the secret itself may be a word that is also there by right.
void CheckSecrets(const Translation& input, Diagnostics& errors) {
  for (const Entry& parameter : input.source["Parameters"].Entries()) {
    if (!IsSecretParameter(parameter.value) || input.options.environment.parameters[parameter.key].IsNull()) continue;
    constexpr std::string_view kMarker = "samtranslatesecretmarker";
    TranslateOptions options = input.options;
    options.environment.parameters.Set(parameter.key, kMarker);
    Diagnostics repeated;
    if (!Contains(ToJson(Translate(input.source, options, repeated).document), kMarker)) continue;
    errors.push_back({.span = parameter.key_span,
                      .message = Concat("the transform writes the secret `", parameter.key,
                                        "` into the template, so the plan's files would hold it"),
                      .help = "use a dynamic reference, or drop NoEcho if the value is no secret"});
  }
}

bool UsesMacro(const Value& value) {
  bool found = value.Has("Fn::Transform");
  for (const Value& item : value.Items()) found = found || UsesMacro(item);
  for (const Entry& entry : value.Entries()) found = found || UsesMacro(entry.value);
  return found;
}

void CheckComplete(const Stack& stack, std::string_view which, const std::string& help, Diagnostics& errors) {
  if (stack.document.Has("Transform") || UsesMacro(stack.document)) {
    errors.push_back({.span = stack.source.KeySpan("Transform"),
                      .message = Concat("the ", which, " template has a macro or an include that was not run"),
                      .help = "pass its processed template; `--online` fetches includes"});
  }
  for (const Entry& resource : stack.Resources().Entries()) {
    if (!Contains(ToJson(resource.value), kPlaceholderHost)) continue;
    errors.push_back({.span = stack.SpanOf(resource.key),
                      .message = Concat("`", resource.key, "` in the ", which,
                                        " template has a placeholder for a location, which cannot be deployed"),
                      .help = help});
  }
}

}  // namespace

bool IsGrave(const Finding& finding) { return finding.severity == Severity::kError || finding.rule == "undetermined"; }

bool StandsInTheWay(const PlanRequest& request, const Finding& finding) {
  return IsGrave(finding) && !(request.accepts && request.accepts(finding));
}

Diagnostics MissingValues(const PlanRequest& request, const std::vector<PlannedMove>& moves) {
  Diagnostics errors;
  CheckHashedValues(request.before, errors);
  CheckHashedValues(request.after, errors);
  for (const PlannedMove& move : moves) {
    CheckExists(request.before, move.from, errors);
    CheckExists(request.after, move.to, errors);
  }
  return errors;
}

Diagnostics Undeployable(const PlanRequest& request) {
  Diagnostics errors;
  CheckComplete(request.before.stack, "old", "give `stack:NAME`, or the packaged template that was deployed, as OLD",
                errors);
  CheckComplete(request.after.stack, "new",
                "give what `sam package` writes as NEW; a repository application needs `--online`", errors);
  CheckSecrets(request.old_input, errors);
  CheckSecrets(request.new_input, errors);
  return errors;
}

}  // namespace sam
