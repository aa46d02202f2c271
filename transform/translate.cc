#include "transform/translate.h"

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "idgen/apply_naming.h"
#include "idgen/value_rules.h"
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

// AWS has not said what form the macro gives to an expression that it can fill in only partly.
void WarnOfUnconfirmedIds(const Stack& stack, const Environment& environment, Diagnostics& warnings) {
  Evaluator evaluator(stack.document, environment, {.hide_secrets = true});
  for (const Slot& slot : stack.slots) {
    if (ClassOf(slot.kind) != IdClass::kIdentity || slot.id != slot.legacy_id || IsKnown(slot.inputs)) continue;
    Dependencies used;
    evaluator.Evaluate(slot.inputs, &used);
    const std::string json = ToJson(slot.inputs);
    if (used.parameters.empty() && !Contains(json, "\"Fn::Sub\":") && !Contains(json, "\"Fn::Join\":")) continue;
    Warn(warnings, FirstSpan(slot.inputs).Or(stack.SpanOf(slot.id)),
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

// The macros, with AWS's IDs.
Stack Expand(const Value& document, const TranslateOptions& options, Diagnostics& warnings) {
  const Macros macros = DeclaredMacros(document);
  const Environment& environment = options.environment;
  Value source = macros.extensions_first ? ApplyLanguageExtensions(document, environment, warnings) : document;
  Names pinned;
  for (const Pin& pin : options.pins) {
    if (IsForStack(pin, environment)) pinned.insert(pin.id);
  }
  source = options.scheme->Prepare(source, environment, pinned);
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

  Stack stack = Expand(document, effective, warnings);
  Naming naming = options.scheme->Name(stack, environment, warnings);
  if (!options.pins.empty()) KeepPinnedIds(document, effective, stack, naming, warnings);
  ApplyNaming(naming, stack);
  if (!legacy) {
    naming.assumed.merge(WrittenInParameters(document, stack.document));
    AddValueRules(naming.assumed, environment, stack.document);
  } else if (DeclaredMacros(document).extensions_first) {
    WarnOfUnconfirmedIds(stack, environment, warnings);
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
