// A stage serves a snapshot of its API, and only a new Deployment takes another, unless the stage has AutoDeploy.

#include <map>

#include "diff/hazards/rules.h"
#include "document/text.h"

namespace sam::diff {
namespace {

struct ApiKind {
  std::string_view api;
  std::string_view deployment;
  std::string_view api_property;  // Of the deployment and of each part.
  std::string_view service;       // In the aws CLI.
};

constexpr ApiKind kRest{"AWS::ApiGateway::RestApi", "AWS::ApiGateway::Deployment", "RestApiId", "apigateway"};
constexpr ApiKind kV2{"AWS::ApiGatewayV2::Api", "AWS::ApiGatewayV2::Deployment", "ApiId", "apigatewayv2"};

// These take effect at once, or have none.
constexpr std::string_view kOutsideSnapshot[] = {
    "Name",           "Description", "Tags",
    "FailOnWarnings", "Mode",        "CloneFrom",
    "Body.info",      "Body.tags",   "Body.x-amazon-apigateway-documentation"};

// Null unless the type is an API, or a part of one that a snapshot holds.
const ApiKind* KindOf(std::string_view type) {
  if (!type.starts_with("AWS::ApiGateway")) return nullptr;
  const bool held = IsOneOf(type.substr(type.rfind(':') + 1),
                            {"RestApi", "Api", "Method", "Route", "RouteResponse", "Integration", "IntegrationResponse",
                             "Authorizer", "Model", "GatewayResponse", "RequestValidator"});
  if (!held) return nullptr;
  return type.starts_with("AWS::ApiGatewayV2::") ? &kV2 : &kRest;
}

struct ApiChange {
  const Delta* delta;
  const Edit* edit;  // Null when a part is added or removed.

  bool Certain() const { return edit == nullptr || edit->certain; }
};

std::map<const Resource*, ApiChange> ChangedApis(Comparison& comparison) {
  std::map<const Resource*, ApiChange> changes;
  for (const Delta& delta : comparison.deltas) {
    const ApiKind* kind = KindOf(delta.resource().type);
    if (kind == nullptr || delta.Retyped()) continue;
    const ApiChange change{&delta, EffectiveEdit(&delta, kOutsideSnapshot)};
    if (delta.action == Action::kModify && change.edit == nullptr) continue;
    const Resource* api = delta.after;
    if (!delta.Is(kind->api)) {
      api = (delta.after != nullptr ? comparison.after : comparison.before)
                .Target(delta.resource(), kind->api_property, kind->api);
      if (api != nullptr && delta.after == nullptr) api = api->twin;
    }
    if (api == nullptr || api->type != kind->api || api->fate == Fate::kCreated) continue;
    const auto [entry, added] = changes.emplace(api, change);
    if (!added && !entry->second.Certain()) entry->second = change;
  }
  return changes;
}

bool DeploysByItself(Side& side, const Resource& stage) {
  return stage.type == "AWS::ApiGatewayV2::Stage" &&
         ToLower(side.Property(stage, "AutoDeploy").value.ScalarText()) == "true";
}

// The deployment that stays, unless a new one is made.
const Resource* StaleDeployment(Comparison& comparison, const Resource& api) {
  const ApiKind& kind = *KindOf(api.type);
  const Resource* stale = nullptr;
  for (const Resource* deployment : api.needed_by) {
    if (DeploysByItself(comparison.after, *deployment)) return nullptr;
    if (deployment->type != kind.deployment) continue;
    if (comparison.after.Target(*deployment, kind.api_property, kind.api) != &api) continue;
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
    hazard.remedy +=
        Concat("; or run `aws ", KindOf(api->type)->service, " create-deployment` for the stage afterwards");
    hazards.push_back(std::move(hazard));
  }
}

}  // namespace sam::diff
