#include "transform/function/deployment_preference.h"

#include <functional>
#include <set>

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/conditions.h"
#include "transform/expect.h"
#include "transform/iam/managed_policies.h"
#include "transform/iam/policy.h"
#include "transform/iam/role.h"
#include "transform/tags.h"

namespace sam {
namespace {

constexpr std::string_view kApplicationId = "ServerlessDeploymentApplication";
constexpr std::string_view kServiceRoleId = "CodeDeployServiceRole";
constexpr std::string_view kAnyGroupCondition = "ServerlessCodeDeployCondition";

constexpr std::string_view kBuiltInConfigs[] = {"AllAtOnce",
                                                "Canary10Percent5Minutes",
                                                "Canary10Percent10Minutes",
                                                "Canary10Percent15Minutes",
                                                "Canary10Percent30Minutes",
                                                "Linear10PercentEvery1Minute",
                                                "Linear10PercentEvery2Minutes",
                                                "Linear10PercentEvery3Minutes",
                                                "Linear10PercentEvery10Minutes"};

struct Deployments {
  std::vector<std::pair<Resource, Origin>> groups;
  Value tags;  // Of every function that propagates its own.
  bool needs_service_role = false;
};

Value Setting(const Value& preference, std::string_view name, Context& context) {
  return context.parameters.ResolveMappings(context.parameters.Resolve(preference[name]));
}

bool PassesCondition(const Value& preference, Context& context) {
  if (!preference.Has("PassthroughCondition")) return false;
  const Value flag = Setting(preference, "PassthroughCondition", context);
  if (flag.IsNumber() && (flag.Float() == 0 || flag.Float() == 1)) return flag.Truthy();
  if (IsOneOf(flag.Text(), {"true", "True", "false", "False"})) return ToLower(flag.Text()) == "true";
  return Expect(flag, kBool, "DeploymentPreference.PassthroughCondition").Bool();
}

bool IsEnabled(const Value& preference, Context& context) {
  if (!preference.Has("Enabled")) return true;
  const Value flag = Setting(preference, "Enabled", context);
  return flag.Truthy() && !flag.Is("false") && !flag.Is("False");
}

// Spells out the short name of a built-in configuration, at any depth of intrinsic functions.
Value ConfigName(Value type) {
  const auto is_built_in = [](const Value& name) { return IsOneOf(name.Text(), kBuiltInConfigs); };
  const Value name = IntrinsicName(type) == "Fn::Sub" ? type["Fn::Sub"] : type;
  if (is_built_in(name)) {
    return Sub("CodeDeployDefault.Lambda${ConfigName}", Value::Map({{"ConfigName", name}})).At(type.span());
  }
  if (type.IsList()) {
    for (Value& item : type.EditItems()) item = ConfigName(item);
  } else if (IsIntrinsic(type)) {
    Value& argument = type.EditEntries().front().value;
    argument = ConfigName(argument);
  }
  return type;
}

Value AlarmsOf(const Value& names) {
  if (Expect(names, kList, "DeploymentPreference.Alarms").empty() || IsNoValue(names[0])) return Value::Map();
  Value alarms;
  for (const Value& name : names.Items()) alarms.Append(Value::Map({{"Name", name}}));
  return Value::Map({{"Enabled", true}, {"Alarms", alarms}}).At(names.span());
}

Value AlarmConfiguration(const Value& alarms) {
  if (!alarms.Truthy() || IsNoValue(alarms)) return {};
  if (!IsIf(alarms)) return AlarmsOf(alarms);
  const Value& arguments = IfArguments(alarms);
  return If(arguments[0], AlarmsOf(arguments[1]), AlarmsOf(arguments[2]));
}

Resource DeploymentGroup(const Value& preference, Span span, Expansion& out) {
  if (!preference.Has("Type")) Fail(preference, "`DeploymentPreference.Type` is required");
  const Value rollback_events =
      Value::List({"DEPLOYMENT_FAILURE", "DEPLOYMENT_STOP_ON_ALARM", "DEPLOYMENT_STOP_ON_REQUEST"});
  Resource group{out.owner.id + "DeploymentGroup", "AWS::CodeDeploy::DeploymentGroup", span};
  group.Set("AlarmConfiguration", AlarmConfiguration(preference["Alarms"]))
      .Set("ApplicationName", Ref(kApplicationId))
      .Set("AutoRollbackConfiguration", Value::Map({{"Enabled", true}, {"Events", rollback_events}}))
      .Set("DeploymentConfigName", ConfigName(Setting(preference, "Type", out.context)))
      .Set("DeploymentStyle",
           Value::Map({{"DeploymentType", "BLUE_GREEN"}, {"DeploymentOption", "WITH_TRAFFIC_CONTROL"}}))
      .Set("ServiceRoleArn", preference["Role"].Truthy() ? preference["Role"] : GetAtt(kServiceRoleId, "Arn"))
      .PassThroughTruthy(preference, {"TriggerConfigurations"});
  return group;
}

Value UpdatePolicy(const Value& preference, const Resource& group) {
  const Value& hooks = preference["Hooks"];
  if (preference.Has("Hooks")) Expect(hooks, kMap, "DeploymentPreference.Hooks");
  Value update = Value::Map({{"ApplicationName", Ref(kApplicationId)}, {"DeploymentGroupName", group.Ref()}});
  const auto add_hook = [&](std::string_view name, const Value& hook) {
    if (!hook.IsNull() && hook != Ref(Value())) update.Set(name, hook);
  };
  add_hook("BeforeAllowTrafficHook", hooks["PreTraffic"]);
  add_hook("AfterAllowTrafficHook", hooks["PostTraffic"]);
  return Value::Map({{"CodeDeployLambdaAliasUpdate", update}});
}

// The condition under which some group exists; null when one always does.
Value SharedCondition(const Deployments& deployments, Context& context) {
  // AWS leaves their order to chance. Sorted, they stay put when functions move; descending is what it was seen to
  // give.
  std::set<std::string, std::greater<>> names;
  for (const auto& [group, origin] : deployments.groups) {
    if (!group.attributes.Has("Condition")) return {};
    names.insert(group.attributes["Condition"].Text());
  }
  if (names.size() == 1) return *names.begin();
  AddAnyOfCondition(context.conditions, std::string(kAnyGroupCondition), {names.begin(), names.end()});
  return kAnyGroupCondition;
}

Resource ServiceRole(std::string_view partition) {
  const bool isolated = partition == "aws-iso" || partition == "aws-iso-b";
  Resource role{std::string(kServiceRoleId), kRoleType};
  role.Set("AssumeRolePolicyDocument", TrustPolicy("codedeploy.amazonaws.com"));
  AttachManagedPolicy(
      role, AwsPolicyArn(partition, Concat("service-role/AWSCodeDeployRoleForLambda", isolated ? "Limited" : "")));
  return role;
}

// Compat: these silently replace a resource that the author wrote under the same ID.
void Publish(const Resource& resource, const Origin& origin, Context& context) {
  context.resources.SetEntry({resource.id, resource.Definition(), resource.span});
  context.origins.try_emplace(resource.id, origin);
}

}  // namespace

void AddDeploymentPreference(Resource* alias, Expansion& out) {
  const SamResource& owner = out.owner;
  const Value& preference = owner["DeploymentPreference"];
  if (!preference.Truthy()) return;
  const bool passes_condition = PassesCondition(preference, out.context);
  if (!IsEnabled(preference, out.context)) return;
  const Span span = owner.properties.KeySpan("DeploymentPreference");
  if (alias == nullptr) throw InputError(span, "`DeploymentPreference` needs `AutoPublishAlias`");
  Resource group = DeploymentGroup(preference, span, out);
  alias->attributes.Set("UpdatePolicy", UpdatePolicy(preference, group));
  if (passes_condition && owner.Condition().Truthy()) group.attributes.Set("Condition", owner.Condition());
  auto& deployments = out.context.State<Deployments>();
  if (owner["PropagateTags"].Truthy() && owner["Tags"].Truthy()) {
    group.Set("Tags", TagList(owner["Tags"]));
    for (const Entry& tag : owner["Tags"].Entries()) deployments.tags.SetEntry(tag);
  }
  deployments.needs_service_role |= !preference["Role"].Truthy();
  deployments.groups.emplace_back(std::move(group), Origin{owner.id, owner.type, owner.span});
}

void AddCodeDeployResources(Context& context) {
  const auto& deployments = context.State<Deployments>();
  if (deployments.groups.empty()) return;
  const Value condition = SharedCondition(deployments, context);
  std::vector<Resource> shared = {{std::string(kApplicationId), "AWS::CodeDeploy::Application"}};
  shared.front().Set("ComputePlatform", "Lambda");
  if (deployments.needs_service_role) shared.push_back(ServiceRole(context.partition));
  for (Resource& resource : shared) {
    resource.span = deployments.groups.front().first.span;
    resource.SetIfTruthy("Tags", TagList(deployments.tags));
    if (!condition.IsNull()) resource.attributes.Set("Condition", condition);
    Publish(resource, deployments.groups.front().second, context);
  }
  for (const auto& [group, origin] : deployments.groups) Publish(group, origin, context);
}

}  // namespace sam
