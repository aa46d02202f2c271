// A new logical ID is a new physical resource, however little else changed.

#include <map>

#include "diff/endpoints.h"
#include "diff/hazards/moved_id.h"
#include "diff/hazards/rules.h"
#include "document/text.h"
#include "stack/resource_types.h"

namespace sam::diff {
namespace {

void CheckPair(Comparison& comparison, const Delta& added, Hazards& hazards) {
  const Resource& before = *added.counterpart->before;
  const Resource& after = *added.after;
  const Endpoint* endpoint = FindEndpoint(after.type);
  if (!added.moved && endpoint == nullptr) return;
  const bool holds_data = IsStateful(after.type);
  const bool grave = holds_data || (endpoint != nullptr && (added.moved || !endpoint->chosen));
  const MovedId moved = ExplainMovedId(comparison, before, after);
  Hazard hazard = HazardOn(comparison, added, "id-churn", grave ? Severity::kError : Severity::kWarning);
  hazard.DependsOn(comparison, *added.counterpart);
  hazard.previous_logical_id = before.id;
  hazard.span = moved.span.Or(hazard.span);
  const bool retained = IsRetained(comparison, *added.counterpart) == Truth::kTrue;
  hazard.message =
      Concat("`", before.id, added.moved ? "` moves to the logical ID `" : "` gives way to `", after.id,
             "`, so CloudFormation creates a new resource and ", retained ? "disowns" : "deletes", " the old one");
  if (holds_data) hazard.message += "; the new one starts empty";
  if (endpoint != nullptr) hazard.message += Concat("; clients hold the old one's ", endpoint->held);
  hazard.remedy = added.moved ? Alternatives(moved.remedies)
                              : Concat(moved.remedies.front(), "; or keep both until the clients have moved");
  hazards.push_back(std::move(hazard));
}

}  // namespace

void CheckIdChurn(Comparison& comparison, Hazards& hazards) {
  std::map<std::string_view, std::vector<std::string>> unpaired_adds;
  for (const Delta& delta : comparison.deltas) {
    if (delta.action == Action::kAdd && delta.counterpart != nullptr) CheckPair(comparison, delta, hazards);
    if (delta.action == Action::kAdd && delta.counterpart == nullptr)
      unpaired_adds[delta.after->type].emplace_back(delta.after->id);
    if (delta.action != Action::kRemove || delta.counterpart != nullptr) continue;
    // With several candidates the move is not guessed, but the clients lose the endpoint all the same.
    const Endpoint* endpoint = FindEndpoint(delta.before->type);
    const std::vector<std::string>& candidates = unpaired_adds[delta.before->type];
    if (endpoint == nullptr || endpoint->chosen || !endpoint->parent.empty() || candidates.empty()) continue;
    Hazard hazard = HazardOn(comparison, delta, "id-churn", Severity::kError);
    hazard.message = Concat("`", delta.before->id, "` is removed, and whichever of ", QuotedList(candidates),
                            " takes its place is a new resource; clients hold the old one's ", endpoint->held);
    hazard.remedy =
        Concat("keep the logical ID `", delta.before->id, "`; or name the pair for ", PlanCommand(comparison));
    hazards.push_back(std::move(hazard));
  }
}

}  // namespace sam::diff
