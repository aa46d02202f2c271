#include <algorithm>

#include "intrinsics/functions.h"
#include "transform/api/features.h"
#include "transform/expect.h"

namespace sam {
namespace {

constexpr std::string_view kSharedCondition = "SharedUsagePlanCondition";

// The APIs of one plan. Each API of the shared plan writes it anew, with all those before it.
struct PlanMembers {
  Value apis;
  Value stages;
  Value stage_keys;
  Value attributes = Value::Map();
  Value conditions;
  bool unconditional = false;
};

// The shared plan lives as long as the longest-lived of its APIs.
void SharePolicies(PlanMembers& shared, const Value& api) {
  for (const std::string_view name : {"DeletionPolicy", "UpdateReplacePolicy"}) {
    const Value& policy = api[name];
    const bool stronger = policy.Is("Retain") || (name == "UpdateReplacePolicy" && policy.Is("Snapshot") &&
                                                  shared.attributes[name].Is("Delete"));
    if (policy.Truthy() && (stronger || !shared.attributes.Has(name))) shared.attributes.Set(name, policy);
  }
}

void ShareCondition(PlanMembers& shared, const Value& condition, Value& conditions) {
  if (shared.unconditional) return;
  if (condition.IsNull()) {
    shared.unconditional = true;
    shared.attributes.Erase("Condition");
    conditions.Erase(kSharedCondition);
  } else if (condition.Truthy() && !shared.conditions.HasItem(ConditionRef(condition))) {
    if (conditions.IsNull()) Fail(condition, "the API has a `Condition`, but the template has no `Conditions`");
    shared.conditions.Append(ConditionRef(condition));
    shared.attributes.Set("Condition", kSharedCondition);
    // Compat: a single condition is written as its bare name.
    conditions.Set(kSharedCondition,
                   shared.conditions.size() == 1 ? condition : Value::Map({{"Fn::Or", shared.conditions}}));
  }
}

}  // namespace

void AddUsagePlan(const Value& settings, const Resource& stage, Expansion& out) {
  if (settings.IsNull()) return;
  CheckKeys(Expect(settings, kMap, "Auth.UsagePlan"),
            {"CreateUsagePlan", "Description", "Quota", "Tags", "Throttle", "UsagePlanName"}, "Auth.UsagePlan");
  const Value& scope = ExpectOneOf(Required(settings, "CreateUsagePlan", "Auth.UsagePlan"),
                                   {"NONE", "PER_API", "SHARED"}, "Auth.UsagePlan.CreateUsagePlan");
  if (scope.Is("NONE")) return;
  const bool shared = scope.Is("SHARED");
  PlanMembers own;
  PlanMembers& members = shared ? out.context.State<PlanMembers>() : own;
  members.apis.Append(out.owner.id);
  members.stages.Append(Value::Map({{"ApiId", Ref(out.owner.id)}, {"Stage", stage.Ref()}}));
  members.stage_keys.Append(Value::Map({{"RestApiId", Ref(out.owner.id)}, {"StageName", stage.Ref()}}));
  if (shared) {
    SharePolicies(members, out.owner.definition);
    ShareCondition(members, out.owner.Condition(), out.context.conditions);
  }
  const auto add = [&](const char* suffix, std::string_view type, Value depends_on) -> Resource& {
    Resource& resource = out.Add((shared ? "Serverless" : out.owner.id) + suffix, type, settings.span());
    if (shared) resource.attributes = members.attributes;
    resource.attributes.Set("DependsOn", std::move(depends_on));
    return resource;
  };
  const Resource& plan =
      add("UsagePlan", "AWS::ApiGateway::UsagePlan", members.apis)
          .Set("ApiStages", members.stages)
          .PassThroughTruthy(settings, {"Description", "Quota", "Tags", "Throttle", "UsagePlanName"});
  const Resource& key = add("ApiKey", "AWS::ApiGateway::ApiKey", Value::List({plan.id}))
                            .Set("Enabled", true)
                            .Set("StageKeys", members.stage_keys);
  add("UsagePlanKey", "AWS::ApiGateway::UsagePlanKey", Value::List({key.id}))
      .Set("KeyId", key.Ref())
      .Set("KeyType", "API_KEY")
      .Set("UsagePlanId", plan.Ref());
}

}  // namespace sam
