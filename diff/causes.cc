#include "diff/causes.h"

#include <algorithm>

#include "document/text.h"
#include "intrinsics/references.h"

namespace sam::diff {
namespace {

void AddChanged(std::string_view kind, const Names& used, const Names& changed, std::vector<std::string>& causes) {
  for (const std::string& name : used) {
    if (changed.contains(name)) causes.push_back(Concat(kind, " ", name));
  }
}

std::string FateOf(const Resource& source) {
  if (source.fate == Fate::kCreated) return Concat(source.id, source.twin != nullptr ? " is replaced" : " is new");
  return Concat(source.id, source.fate == Fate::kMaybeCreated ? " may be replaced" : " is updated");
}

// SAM writes some parameter values into its output, where they look like edits. The source still shows the Ref.
Names ParametersFilledIn(Comparison& comparison, const Resource& resource, const Edit& edit) {
  const Stack& stack = comparison.after.stack();
  const Origin* origin = stack.OriginOf(resource.id);
  const std::string_view owner = origin != nullptr ? std::string_view(origin->id) : resource.id;
  const std::string property = edit.place.pattern.substr(0, edit.place.pattern.find('.'));
  const auto source = [&](const Stack& side) {
    const Value& properties = side.source["Resources"][owner]["Properties"];
    return stack.source["Resources"][owner]["Properties"].Has(property) ? properties[property] : properties;
  };
  Names parameters;
  if (source(stack) != source(comparison.before.stack())) return parameters;
  for (Reference& reference : FindReferences(source(stack))) parameters.insert(std::move(reference.target));
  return parameters;
}

std::vector<const Resource*> Sources(Side& after, const Edit& edit, const Dependencies& used, bool written_alike) {
  std::vector<const Resource*> changed;
  std::vector<const Resource*> marked;
  const std::vector<Stretch> marks = MarksIn(edit.after);
  for (const std::string& id : used.resources) {
    const Resource* source = after.Find(id);
    if (source == nullptr || source->fate == Fate::kKept) continue;
    if (written_alike || source->fate == Fate::kCreated) changed.push_back(source);
    const auto renews = [&](const Stretch& mark) { return mark.kind != MarkKind::kLive && mark.ResourceId() == id; };
    if (std::any_of(marks.begin(), marks.end(), renews)) marked.push_back(source);
  }
  return marked.empty() ? changed : marked;
}

}  // namespace

void ExplainEdit(Comparison& comparison, const Delta& delta, bool written_alike, const Dependencies& used, Edit& edit) {
  const ChangedInputs& inputs = comparison.inputs;
  std::vector<std::string> causes;
  if (written_alike) {
    AddChanged("parameter", used.parameters, inputs.parameters, causes);
    AddChanged("mapping", used.mappings, inputs.mappings, causes);
    if (causes.empty()) AddChanged("condition", used.conditions, inputs.conditions, causes);
  } else if (!inputs.parameters.empty() && edit.in_properties) {
    AddChanged("parameter", ParametersFilledIn(comparison, *delta.after, edit), inputs.parameters, causes);
  }
  for (const Resource* source : Sources(comparison.after, edit, used, written_alike)) {
    edit.sources.emplace_back(source->id);
    causes.push_back(FateOf(*source));
  }
  edit.cause = causes.empty() ? "edited" : Join(causes, ", ");
}

}  // namespace sam::diff
