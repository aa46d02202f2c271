#include "transform/output_warnings.h"

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "intrinsics/functions.h"
#include "intrinsics/language_extensions.h"
#include "intrinsics/parameters.h"
#include "intrinsics/references.h"
#include "intrinsics/symbols.h"

namespace sam {
namespace {

constexpr size_t kCloudFormationResources = 500;
constexpr size_t kCloudFormationBytes = 1'000'000;

void Warn(Diagnostics& warnings, Span span, std::string message, std::string help = {}) {
  warnings.push_back(
      {.severity = Severity::kWarning, .span = span, .message = std::move(message), .help = std::move(help)});
}

// AWS has not said what the macro makes of a hidden parameter, or of a text that it can fill in only partly.
// Gives the first such call that the author typed.
Span FirstUnconfirmed(const Value& value, const Value& parameters) {
  const std::string_view name = IntrinsicName(value);
  const Value& declaration = parameters[value["Ref"].Text()];
  if (IsOneOf(name, {"Fn::Sub", "Fn::Join"}) || IsSecretParameter(declaration) || IsStoredParameter(declaration)) {
    return value.span();
  }
  for (size_t i = 0; i < value.size(); ++i) {
    const Span span = FirstUnconfirmed(value.IsList() ? value[i] : value.Entries()[i].value, parameters);
    if (span.Known()) return span;
  }
  return {};
}

bool HasTextAt(const Value& value, Span span) {
  if (value.IsScalar() || value.Has("Ref")) return value.IsString() && value.span() == span;
  return std::any_of(value.Items().begin(), value.Items().end(),
                     [&](const Value& item) { return HasTextAt(item, span); }) ||
         std::any_of(value.Entries().begin(), value.Entries().end(),
                     [&](const Entry& entry) { return HasTextAt(entry.value, span); });
}

// A value that SAM writes in has the span of its `Ref`, except that a path is rewritten first.
bool IsWrittenIn(const Reference& reference, const Stack& stack) {
  const auto is_path = [&](const Slot& slot) { return slot.inputs["BasePath"].span() == reference.span; };
  return std::any_of(stack.slots.begin(), stack.slots.end(), is_path) || HasTextAt(stack.Resources(), reference.span);
}

const Value* FirstExtensionCall(const Value& value) {
  const std::string_view name = IntrinsicName(value);
  if (IsOneOf(name, {"Fn::Length", "Fn::ToJsonString"}) || (name == "Fn::FindInMap" && value[name][3].IsMap())) {
    return &value;
  }
  for (const Value& item : value.Items()) {
    if (const Value* call = FirstExtensionCall(item)) return call;
  }
  for (const Entry& entry : value.Entries()) {
    if (const Value* call = FirstExtensionCall(entry.value)) return call;
  }
  return nullptr;
}

}  // namespace

void WarnOfFlattenedLists(const Stack& stack, Diagnostics& warnings) {
  const Value& parameters = stack.source["Parameters"];
  const auto is_list = [](const Entry& parameter) { return IsListParameter(parameter.value); };
  if (std::none_of(parameters.Entries().begin(), parameters.Entries().end(), is_list)) return;
  for (const Reference& reference : FindReferences(stack.source)) {
    if (!IsListParameter(parameters[reference.target]) || !IsWrittenIn(reference, stack)) continue;
    Warn(warnings, reference.span,
         Concat("the list `", reference.target, "` is written in as one text; AWS's hosted transform gets a list, ",
                "and may give other values and IDs"),
         "write the list out, or use --id-scheme resolved");
  }
}

void WarnOfUnexpandedCalls(const Stack& stack, bool extended, Diagnostics& warnings) {
  const Value* call = stack.document.Has("Transform") ? nullptr : FirstExtensionCall(stack.document);
  if (call == nullptr) return;
  const std::string_view name = IntrinsicName(*call);
  Warn(warnings, call->span(),
       Concat("`", name, name == "Fn::FindInMap" ? "` with a `DefaultValue`" : "`",
              " stays in the output, and CloudFormation does not know it without ", kLanguageExtensions),
       extended ? "that transform skips `Globals`, and needs every value that the call takes"
                : Concat("list ", kLanguageExtensions, " first in `Transform`"));
}

void WarnOfUnconfirmedIds(const Stack& stack, Diagnostics& warnings) {
  for (const Slot& slot : stack.slots) {
    if (slot.id != slot.legacy_id || slot.inputs["AlwaysDeploy"].Truthy()) continue;
    Value inputs = slot.inputs;
    // The calls that SAM adds to a body never pass through the macro.
    if (slot.kind == SlotKind::kDeployment) {
      inputs.Set("Body", stack.source["Resources"][slot.owner]["Properties"]["DefinitionBody"]);
    }
    const Span span = FirstUnconfirmed(inputs, stack.source["Parameters"]);
    if (!span.Known()) continue;
    Warn(warnings, span,
         Concat("`", slot.id, "` may get another ID on AWS: what ", kLanguageExtensions,
                " makes of this expression is unconfirmed"),
         "compare it with the deployed stack's processed template");
  }
}

void WarnOfCloudFormationLimits(const Stack& stack, Diagnostics& warnings) {
  const Span span = stack.source.KeySpan("Resources");
  if (stack.Resources().size() > kCloudFormationResources) {
    Warn(warnings, span,
         Concat("the output has ", stack.Resources().size(), " resources, and CloudFormation takes ",
                kCloudFormationResources));
  }
  if (Weigh(stack.document) <= kCloudFormationBytes) return;
  if (const size_t bytes = ToJson(stack.document).size(); bytes > kCloudFormationBytes) {
    Warn(warnings, span, Concat("even without spaces the output has ", bytes, " bytes, and CloudFormation takes 1 MB"));
  }
}

}  // namespace sam
