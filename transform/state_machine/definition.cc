#include "transform/state_machine/definition.h"

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "intrinsics/functions.h"
#include "transform/expect.h"
#include "transform/s3_location.h"

namespace sam {
namespace {

// CloudFormation evaluates nothing inside the definition's text, so each function moves to a substitution.
// They are numbered in the order of the text, whose keys are sorted.
void ExtractFunctions(Value& parent, Value& substitutions) {
  std::vector<std::pair<std::string_view, Value*>> children;
  for (Entry& entry : parent.EditEntries()) children.emplace_back(entry.key, &entry.value);
  std::sort(children.begin(), children.end());
  if (parent.IsList()) {
    for (Value& item : parent.EditItems()) children.emplace_back("", &item);
  }
  for (const auto& [key, child] : children) {
    if (IsIntrinsic(*child) || IsDynamicReference(*child)) {
      const std::string name = Concat("definition_substitution_", substitutions.size() + 1);
      substitutions.Set(name, *child);
      *child = Concat("${", name, "}");
    } else if (!child->IsScalar()) {
      ExtractFunctions(*child, substitutions);
    }
  }
}

}  // namespace

void SetDefinition(Resource& machine, const SamResource& owner) {
  Value definition = owner["Definition"];
  const Value& uri = owner["DefinitionUri"];
  if (definition.Truthy() == uri.Truthy()) Fail(uri, "exactly one of `Definition` and `DefinitionUri` is required");
  machine.PassThroughTruthy(owner.properties, {"DefinitionSubstitutions"});
  if (uri.Truthy()) {
    machine.Set("DefinitionS3Location", S3Location(uri, "DefinitionUri"));
    return;
  }
  Value substitutions;
  ExtractFunctions(definition, substitutions);
  for (const Entry& entry : substitutions.Entries()) machine.properties.Edit("DefinitionSubstitutions").SetEntry(entry);
  const std::vector<std::string> lines =
      Split(ToJson(definition, {.indent = 4, .sort_keys = true, .ascii = true}), "\n");
  machine.Set("DefinitionString",
              Value::Map({{"Fn::Join", Value::List({"\n", Value::ListOf(lines)})}}).At(definition.span()));
}

}  // namespace sam
