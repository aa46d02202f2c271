#include "transform/function/shared_edits.h"

#include "transform/function/function.h"

namespace sam {
namespace {

struct SharedEdits {
  std::vector<Value> values;  // Each has the span of the map in Globals that it replaces.
};

// A function that lists IgnoreGlobals gets copies of its own.
bool SharesGlobals(const Value& definition) { return !definition["IgnoreGlobals"].Truthy(); }

void Apply(Value& value, const SharedEdits& edits) {
  for (const Value& edited : edits.values) {
    if (value.IsMap() && value.span() == edited.span()) value = edited;
  }
}

void ApplyToProperties(Value& properties, const SharedEdits& edits) {
  if (Value* description = properties.EditIfPresent("Description")) Apply(*description, edits);
  for (Entry& part : properties.Edit("Code").EditEntries()) Apply(part.value, edits);
}

}  // namespace

void RecordSharedEdit(const Value& original, Value edited, Expansion& out) {
  if (!original.IsMap() || original == edited) return;
  if (!SharesGlobals(out.owner.definition) || !out.context.IsSharedGlobal(original)) return;
  edited.set_span(original.span());
  out.context.State<SharedEdits>().values.push_back(std::move(edited));
}

Value AfterSharedEdits(const Value& value, Expansion& out) {
  Value result = value;
  if (SharesGlobals(out.owner.definition)) Apply(result, out.context.State<SharedEdits>());
  return result;
}

void ApplySharedEdits(Resource& function, Expansion& out) {
  if (SharesGlobals(out.owner.definition)) ApplyToProperties(function.properties, out.context.State<SharedEdits>());
}

void ApplySharedEditsToOutput(Context& context) {
  const SharedEdits& edits = context.State<SharedEdits>();
  if (edits.values.empty()) return;
  for (Entry& resource : context.resources.EditEntries()) {
    const Value& written = context.source[resource.key];
    if (written["Type"].Is(kFunctionType) && resource.value["Type"].Is(kLambdaFunctionType) && SharesGlobals(written)) {
      ApplyToProperties(resource.value.Edit("Properties"), edits);
    }
  }
}

}  // namespace sam
