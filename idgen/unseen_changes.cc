#include "idgen/unseen_changes.h"

#include "document/text.h"
#include "document/write.h"
#include "intrinsics/parameters.h"
#include "stack/resource_types.h"

namespace sam {
namespace {

std::string UnseenSource(const SlotValue& value, const Stack& stack) {
  if (std::string hidden = HiddenParameter(value.used.parameters, stack.document); !hidden.empty()) return hidden;
  for (const std::string& id : value.used.resources) {
    const std::string& type = stack.Resources()[id]["Type"].Text();
    if (IsCustomResource(type)) return Concat("the custom resource `", id, "`");
    if (type == "AWS::CloudFormation::Stack") return Concat("the nested stack `", id, "`");
  }
  const std::string json = ToJson(value.value);
  if (Contains(json, "{{resolve:")) return "a dynamic reference";
  if (Contains(json, "\"Fn::ImportValue\":")) return "an import from another stack";
  if (Contains(json, "\"Fn::Transform\":")) return "a macro or an included file";
  return {};
}

}  // namespace

std::string HiddenParameter(const Names& parameters, const Value& document) {
  for (const std::string& name : parameters) {
    const Value& declaration = document["Parameters"][name];
    if (IsSecretParameter(declaration)) return Concat("the `NoEcho` parameter `", name, "`");
    if (IsStoredParameter(declaration)) return Concat("the Parameter Store parameter `", name, "`");
  }
  return {};
}

void WarnOfUnseenChanges(const Slot& slot, const SlotValue& value, const Stack& stack, Diagnostics& warnings) {
  if (ClassOf(slot.kind) != IdClass::kRevision || slot.inputs["AlwaysDeploy"].Truthy()) return;
  const std::string source = UnseenSource(value, stack);
  if (source.empty()) return;
  warnings.push_back(
      {.severity = Severity::kWarning,
       .span = stack.SpanOf(slot.id),
       .message = Concat("`", slot.key, "` depends on ", source, "; a change behind it will not give a new ID"),
       .help = slot.kind == SlotKind::kDeployment ? "set `AlwaysDeploy` for the deploy that changes it"
                                                  : "edit `Description` in the deploy that changes it"});
}

}  // namespace sam
