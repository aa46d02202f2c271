#include "transform/sam_references.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "intrinsics/parameter_pass.h"

namespace sam {
namespace {

// "MyLayer.Arn" or "MyApi.Stage.Name", with its SAM name replaced.
std::optional<std::string> Rename(std::string_view dotted, const SamReferences& references) {
  const size_t first = std::min(dotted.find('.'), dotted.size());
  if (const auto found = references.renamed.find(dotted.substr(0, first)); found != references.renamed.end()) {
    return Concat(found->second, dotted.substr(first));
  }
  if (first == dotted.size()) return {};
  const size_t second = std::min(dotted.find('.', first + 1), dotted.size());
  const auto found = references.generated.find(dotted.substr(0, second));
  if (found == references.generated.end()) return {};
  return Concat(found->second, dotted.substr(second));
}

std::optional<Value> RewriteCall(const Value& call, std::string_view function, const SamReferences& references) {
  const Value& argument = call.Entries().front().value;
  Value result = call;
  if (function == "Ref") {
    const std::optional<std::string> name = Rename(argument.Text(), references);
    if (!name || Contains(*name, ".")) return {};
    result.Set(function, Value(*name).At(argument.span()));
    return result;
  }
  // Compat: only the list form of Fn::GetAtt is rewritten.
  if (function == "Fn::GetAtt" && argument.Items().size() >= 2) {
    std::vector<std::string> parts;
    for (const Value& part : argument.Items()) {
      if (!part.IsString()) return {};
      parts.push_back(part.Text());
    }
    const std::optional<std::string> name = Rename(Join(parts, "."), references);
    if (!name) return {};
    result.Set(function, Value::ListOf(Split(*name, ".")).At(argument.span()));
    return result;
  }
  if (function != "Fn::Sub") return {};
  bool changed = false;
  std::string text = ReplaceSamVariables(SubText(call).Text(), [&](std::string_view variable) {
    const std::optional<std::string> name = Rename(variable, references);
    changed = changed || name;
    return name ? std::optional(Concat("${", *name, "}")) : name;
  });
  return changed ? std::optional(WithSubText(call, std::move(text))) : std::nullopt;
}

// Compat: any key named DependsOn counts, at any depth.
Value RewriteDependsOn(Value map, const SamReferences& references) {
  const auto rewrite = [&](Value& id) {
    const auto found = references.renamed.find(id.Text());
    if (found != references.renamed.end()) id = Value(found->second).At(id.span());
  };
  Value& targets = map.Edit("DependsOn");
  rewrite(targets);
  if (targets.IsList()) {
    for (Value& id : targets.EditItems()) rewrite(id);
  }
  return map;
}

std::optional<Value> Rewrite(const Value& value, const SamReferences& references) {
  std::optional<Value> own;
  if (const std::string_view function = IntrinsicName(value); !function.empty()) {
    own = RewriteCall(value, function, references);
  } else if (!references.renamed.empty() && value.Has("DependsOn")) {
    own = RewriteDependsOn(value, references);
  }
  std::optional<Value> deeper =
      RewriteChildren(own ? *own : value, [&](const Value& child) { return Rewrite(child, references); });
  return deeper ? deeper : own;
}

}  // namespace

Value ResolveSamReferences(const Value& document, const SamReferences& references) {
  if (references.renamed.empty() && references.generated.empty()) return document;
  return Rewrite(document, references).value_or(document);
}

}  // namespace sam
