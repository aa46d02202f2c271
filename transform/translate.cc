#include "transform/translate.h"

#include <algorithm>
#include <utility>

#include "document/text.h"
#include "document/write.h"
#include "idgen/apply_naming.h"
#include "idgen/value_rules.h"
#include "intrinsics/functions.h"
#include "intrinsics/language_extensions.h"
#include "intrinsics/parameters.h"

namespace sam {
namespace {

constexpr size_t kCloudFormationResources = 500;
constexpr size_t kCloudFormationBytes = 1'000'000;

// What the Transform section asks for.
struct Macros {
  bool sam = false;
  bool extensions_first = false;
  bool extensions_last = false;
  Value others{};
};

Macros DeclaredMacros(const Value& document) {
  Macros macros;
  const Value declared = AsList(document["Transform"]);
  for (const Value& macro : declared.Items()) {
    const Value& name = macro.IsMap() ? macro["Name"] : macro;
    if (name.Is(kSamTransform)) {
      macros.sam = true;
    } else if (name.Is(kLanguageExtensions)) {
      (macros.sam ? macros.extensions_last : macros.extensions_first) = true;
    } else if (!name.Text().empty()) {
      macros.others.Append(macro);
    }
  }
  return macros;
}

void Warn(Diagnostics& warnings, Span span, std::string message, std::string help = {}) {
  warnings.push_back(
      {.severity = Severity::kWarning, .span = span, .message = std::move(message), .help = std::move(help)});
}

bool HasSamResources(const Value& document) {
  const auto resources = document["Resources"].Entries();
  return std::any_of(resources.begin(), resources.end(),
                     [](const Entry& entry) { return entry.value["Type"].Text().starts_with("AWS::Serverless::"); });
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

// The macros, with AWS's IDs. `assumed` gets the parameters whose values the scheme wrote into the source.
Stack Expand(const Value& document, const TranslateOptions& options, Diagnostics& warnings, Names* assumed = nullptr) {
  const Macros macros = DeclaredMacros(document);
  const Environment& environment = options.environment;
  Value source = macros.extensions_first ? ApplyLanguageExtensions(document, environment, warnings) : document;
  Names pinned;
  for (const Pin& pin : options.pins) {
    if (IsForStack(pin, environment)) pinned.insert(pin.id);
  }
  const Value unprepared = std::exchange(source, options.scheme->Prepare(source, environment, pinned));
  if (assumed != nullptr) *assumed = ParametersBehindEdits(unprepared, source, environment);
  const bool for_other_macros = !macros.sam && (macros.extensions_first || !macros.others.empty());
  Stack stack = for_other_macros && !HasSamResources(source)
                    ? Stack{source, source}
                    : Transform(source, environment, warnings, options.locate_application);
  if (macros.extensions_last) {
    stack.document = ApplyLanguageExtensions(stack.document, environment, warnings);
    Warn(warnings, document.KeySpan("Transform"),
         Concat(kLanguageExtensions,
                " is listed after SAM, which therefore sees no loop expanded and no value filled in"));
  }
  stack.document.Erase("Transform");
  if (macros.others.empty()) return stack;
  stack.document.Set("Transform", document["Transform"].IsList() ? macros.others : macros.others[0]);
  for (const Value& macro : macros.others.Items()) {
    Warn(warnings, macro.span(),
         Concat("the macro `", (macro.IsMap() ? macro["Name"] : macro).Text(),
                "` was not run, and stays in the output"));
  }
  return stack;
}

void KeepPinnedIds(const Value& document, const TranslateOptions& options, const Stack& stack, Naming& naming,
                   Diagnostics& warnings) {
  const Environment& environment = options.environment;
  const bool blind = WithoutHiddenValues(document, environment).parameters == environment.parameters;
  ApplyPins(options.pins, blind ? stack : ExpandWithoutHiddenValues(document, options), environment, naming, warnings);
}

}  // namespace

Stack Translate(const Value& document, const TranslateOptions& options, Diagnostics& warnings) {
  const bool legacy = options.scheme == &LegacyScheme();
  TranslateOptions effective = options;
  if (!legacy) effective.environment = WithoutHiddenValues(document, options.environment);
  const Environment& environment = effective.environment;

  Names written_in;
  Stack stack = Expand(document, effective, warnings, legacy ? nullptr : &written_in);
  Naming naming = options.scheme->Name(stack, environment, warnings);
  if (!options.pins.empty()) KeepPinnedIds(document, effective, stack, naming, warnings);
  ApplyNaming(naming, stack);
  if (!legacy) {
    naming.assumed.merge(written_in);
    naming.assumed.merge(WrittenInParameters(document, stack.document));
    AddValueRules(naming.assumed, environment, stack.document);
  } else if (DeclaredMacros(document).extensions_first) {
    WarnOfUnconfirmedIds(stack, warnings);
  }
  WarnOfCloudFormationLimits(stack, warnings);
  return stack;
}

Stack ExpandWithoutHiddenValues(const Value& document, TranslateOptions options) {
  options.environment = WithoutHiddenValues(document, options.environment);
  Diagnostics repeated;
  return Expand(document, options, repeated);
}

Pins MakePins(const Value& document, const Environment& environment, const SlotIds& ids) {
  return PinSlots(ExpandWithoutHiddenValues(document, {.environment = environment}), environment, ids);
}

}  // namespace sam
