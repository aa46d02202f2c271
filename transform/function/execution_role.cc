#include "transform/function/execution_role.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/expect.h"
#include "transform/iam/managed_policies.h"
#include "transform/iam/policy.h"
#include "transform/iam/role.h"

namespace sam {
namespace {

Resource& AddRole(const Resource& function, const Value& delivery_policies, Expansion& out) {
  const SamResource& owner = out.owner;
  const Value& trust = owner["AssumeRolePolicyDocument"];
  Resource& role =
      AddOwnerRole(trust.IsNull() ? TrustPolicy("lambda.amazonaws.com") : trust, function.properties["Tags"], out);
  const std::string_view partition = out.context.partition;
  const auto attach = [&](std::string_view policy) { AttachManagedPolicy(role, AwsPolicyArn(partition, policy)); };
  attach(owner["DurableConfig"].Truthy() ? "service-role/AWSLambdaBasicDurableExecutionRolePolicy"
                                         : "service-role/AWSLambdaBasicExecutionRole");
  if (function.properties.Has("TracingConfig")) attach(TracingPolicyName(partition));
  if (owner["VpcConfig"].Truthy()) attach("service-role/AWSLambdaVPCAccessExecutionRole");
  if (const Value& queue = owner["DeadLetterQueue"]; queue.Truthy()) {
    const Value statement = Allow(queue["Type"].Is("SQS") ? "sqs:SendMessage" : "sns:Publish", queue["TargetArn"]);
    AttachInlinePolicy(role, InlinePolicy("DeadLetterQueuePolicy", VersionedDocument(Value::List({statement}))));
  }
  for (const Value& policy : delivery_policies.Items()) AttachInlinePolicy(role, policy);
  AttachAuthoredPolicies(role, out);
  return role;
}

// Puts the role in place of each AWS::NoValue branch, and has it exist only when that branch is taken.
// Compat: that condition replaces the function's own.
Value FillEmptyBranch(const Value& arguments, Resource& role, Context& context) {
  const Value& condition = arguments[0];
  Value arn = role.GetAtt("Arn");
  if (IsNoValue(arguments[1]) && IsNoValue(arguments[2])) return arn;
  if (IsNoValue(arguments[1])) {
    role.attributes.Set("Condition", condition);
    return If(condition, arn, arguments[2].IsNull() ? NoValue() : arguments[2]);
  }
  const std::string negated = "NOT" + Expect(condition, kString, "Role.Fn::If[0]").Text();
  context.conditions.Set(negated, Value::Map({{"Fn::Not", Value::List({ConditionRef(condition)})}}));
  role.attributes.Set("Condition", negated);
  return If(condition, arguments[1], arn);
}

}  // namespace

void AddExecutionRole(Resource& function, const Value& delivery_policies, Expansion& out) {
  // Policies are checked even when no role will hold them.
  Resource& role = AddRole(function, delivery_policies, out);
  const Value& written = out.owner["Role"];
  if (written.IsNull()) {
    function.Set("Role", role.GetAtt("Arn"));
    return;
  }
  if (IsIf(written)) {
    const Value resolved = out.context.parameters.Resolve(written);
    const Value& arguments = IfArguments(resolved);
    if (IsNoValue(arguments[1]) || IsNoValue(arguments[2])) {
      function.Set("Role", FillEmptyBranch(arguments, role, out.context).At(written.span()));
      return;
    }
    function.Set("Role", resolved);
  }
  out.resources.pop_back();
}

}  // namespace sam
