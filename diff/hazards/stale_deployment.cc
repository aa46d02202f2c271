// A REST API's stage serves a snapshot, and only a new Deployment takes another.

#include <map>

#include "diff/hazards/rules.h"
#include "document/text.h"

namespace sam::diff {
namespace {

constexpr std::string_view kRestApi = "AWS::ApiGateway::RestApi";

// These take effect at once, or have none.
constexpr std::string_view kOutsideSnapshot[] = {
    "Name",           "Description", "Tags",
    "FailOnWarnings", "Mode",        "CloneFrom",
    "Body.info",      "Body.tags",   "Body.x-amazon-apigateway-documentation"};

bool IsPartOfApi(std::string_view type) {
  return IsOneOf(type, {"AWS::ApiGateway::Method", "AWS::ApiGateway::Authorizer", "AWS::ApiGateway::Model",
                        "AWS::ApiGateway::GatewayResponse", "AWS::ApiGateway::RequestValidator"});
}

struct ApiChange {
  const Delta* delta;
  const Edit* edit;  // Null when a part is added or removed.

  bool Certain() const { return edit == nullptr || edit->certain; }
};

std::map<const Resource*, ApiChange> ChangedApis(Comparison& comparison) {
  std::map<const Resource*, ApiChange> changes;
  for (const Delta& delta : comparison.deltas) {
    if (!delta.Is(kRestApi) && !IsPartOfApi(delta.resource().type)) continue;
    const ApiChange change{&delta, EffectiveEdit(&delta, kOutsideSnapshot)};
    if (delta.action == Action::kModify && change.edit == nullptr) continue;
    const Resource* api = delta.after;
    if (!delta.Is(kRestApi)) {
      api = (delta.after != nullptr ? comparison.after : comparison.before)
                .Target(delta.resource(), "RestApiId", kRestApi);
      if (api != nullptr && delta.after == nullptr) api = api->twin;
    }
    if (api == nullptr || api->fate == Fate::kCreated) continue;
    const auto [entry, added] = changes.emplace(api, change);
    if (!added && !entry->second.Certain()) entry->second = change;
  }
  return changes;
}

// The deployment that stays, unless a new one is made.
const Resource* StaleDeployment(Comparison& comparison, const Resource& api) {
  const Resource* stale = nullptr;
  for (const Resource* deployment : api.needed_by) {
    if (deployment->type != "AWS::ApiGateway::Deployment") continue;
    if (comparison.after.Target(*deployment, "RestApiId", kRestApi) != &api) continue;
    // Such an ID comes from the clock, which both sides may have read at the same moment.
    const bool always = deployment->slot != nullptr && deployment->slot->inputs["AlwaysDeploy"].Truthy();
    if (deployment->fate == Fate::kCreated || always) return nullptr;
    stale = deployment;
  }
  return stale;
}

}  // namespace

void CheckStaleDeployment(Comparison& comparison, Hazards& hazards) {
  for (const auto& [api, change] : ChangedApis(comparison)) {
    const Resource* deployment = StaleDeployment(comparison, *api);
    if (deployment == nullptr) continue;
    Hazard hazard = HazardOn(comparison.after, *api, "stale-deployment", Severity::kError);
    hazard.DependsOn(comparison, *change.delta);
    const std::string_view part = change.delta->resource().id;
    std::string what = Concat("`", part, change.delta->action == Action::kAdd ? "` is added" : "` is removed");
    if (change.delta->after != nullptr) hazard.span = comparison.after.stack().SpanOf(part);
    if (change.edit != nullptr) {
      hazard.DependsOn(*change.edit);
      hazard.span = change.edit->span.Or(hazard.span);
      what = Concat(part == api->id ? "" : Concat("in `", part, "`, "), DescribeEdit(comparison, *change.edit));
    }
    hazard.message =
        Concat(what, ", but `", api->id,
               "` gets no new deployment; the deploy will succeed, and the stage will keep serving the old API");
    hazard.remedy = deployment->slot != nullptr ? "set `AlwaysDeploy: true` on the API; or translate with `--id-scheme "
                                                  "resolved`, which deploys every real change"
                                                : Concat("give `", deployment->id, "` a new logical ID");
    hazard.remedy += "; or run `aws apigateway create-deployment` for the stage afterwards";
    hazards.push_back(std::move(hazard));
  }
}

}  // namespace sam::diff
