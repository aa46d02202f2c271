// The resolved scheme: IDs from what values come to, not from how they are spelled.

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "idgen/scheme.h"
#include "idgen/slot_values.h"
#include "intrinsics/parameters.h"

namespace sam {
namespace {

void WriteOut(Value* value, Evaluator& evaluator) {
  if (value == nullptr || value->IsScalar()) return;
  Dependencies used;
  const Value evaluated = evaluator.Evaluate(*value, &used);
  if (IsKnown(evaluated)) {
    *value = Stringified(evaluated);
  } else if (!used.missing.empty()) {
    const std::string& name = *used.missing.begin();
    throw InputError({{.span = value->span(),
                       .message = Concat("a resolved ID depends on `", name, "`, which has no value"),
                       .help = Concat("supply it with ", OptionThatSupplies(name))}});
  }
}

// A live mapping whose path SAM dropped serves the root, and must go on doing so.
bool KeepsRootMapping(std::string_view api, const Names& pinned) {
  return pinned.contains(Concat(api, "BasePathMapping")) || pinned.contains(Concat(api, "ApiMapping"));
}

// SAM refuses or drops these when a function gives them.
void WriteOutNames(Value* properties, bool keep_root_mapping, Evaluator& evaluator) {
  if (properties == nullptr) return;
  WriteOut(properties->EditIfPresent("AutoPublishAlias"), evaluator);
  WriteOut(properties->EditIfPresent("AutoPublishCodeSha256"), evaluator);
  Value* domain = properties->EditIfPresent("Domain");
  if (domain != nullptr && !keep_root_mapping) WriteOut(domain->EditIfPresent("BasePath"), evaluator);
}

// What a slot rests on that no translation can see, or empty.
std::string Invisible(const SlotValue& value, const Stack& stack) {
  for (const std::string& name : value.used.parameters) {
    const Value& declaration = stack.document["Parameters"][name];
    if (IsSecretParameter(declaration)) return Concat("the `NoEcho` parameter `", name, "`");
    if (IsStoredParameter(declaration)) return Concat("the Parameter Store parameter `", name, "`");
  }
  const std::string json = ToJson(value.value);
  if (Contains(json, "{{resolve:")) return "a dynamic reference";
  if (Contains(json, "\"Fn::ImportValue\":")) return "an import from another stack";
  if (Contains(json, "\"Fn::Transform\":")) return "a macro or an included file";
  return {};
}

class Resolved final : public IdScheme {
 public:
  Value Prepare(const Value& document, const Environment& environment, const Names& pinned) const override {
    Evaluator evaluator(document, environment, {.hide_secrets = true});
    Value result = document;
    bool any_root = KeepsRootMapping("ServerlessRestApi", pinned) || KeepsRootMapping("ServerlessHttpApi", pinned);
    for (const Entry& resource : document["Resources"].Entries()) {
      if (!resource.value["Type"].Text().starts_with("AWS::Serverless::")) continue;
      const bool root = KeepsRootMapping(resource.key, pinned);
      any_root = any_root || root;
      WriteOutNames(result.Edit("Resources").Edit(resource.key).EditIfPresent("Properties"), root, evaluator);
    }
    if (Value* globals = result.EditIfPresent("Globals")) {
      for (Entry& section : globals->EditEntries()) WriteOutNames(&section.value, any_root, evaluator);
    }
    return result;
  }

  Naming Name(const Stack& stack, const Environment& environment, Diagnostics& warnings) const override {
    SlotValues values(stack, environment);
    values.RequireValues(stack.slots, "the resolved ID of");
    Naming naming;
    for (const Slot& slot : stack.slots) {
      const SlotValue& value = values.Of(slot);
      naming.ids[slot.key] = values.IdOf(slot);
      if (slot.kind == SlotKind::kDeployment) naming.hashes[slot.key] = value.digest;
      Dependencies used = value.used;
      if (!used.missing.empty()) values.Exists(slot, &used);
      naming.assumed.insert(used.parameters.begin(), used.parameters.end());
      if (ClassOf(slot.kind) != IdClass::kRevision) continue;
      if (const std::string source = Invisible(value, stack); !source.empty()) {
        warnings.push_back(
            {.severity = Severity::kWarning,
             .span = stack.SpanOf(slot.owner),
             .message = Concat("`", slot.key, "` depends on ", source, "; a change behind it will not give a new ID")});
      }
    }
    return naming;
  }
};

}  // namespace

const IdScheme& ResolvedScheme() {
  static const Resolved scheme;
  return scheme;
}

}  // namespace sam
