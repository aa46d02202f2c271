#include "transform/events/rule.h"

#include "transform/events/dead_letters.h"
#include "transform/events/start_role.h"
#include "transform/expect.h"
#include "transform/iam/policy.h"
#include "transform/types.h"

namespace sam {
namespace {

constexpr std::string_view kService = "events.amazonaws.com";
constexpr size_t kLongestTargetId = 64;

// Compat: an intrinsic function in Enabled counts as true.
Value State(const Event& event) {
  const Value& enabled = event["Enabled"];
  if (enabled.IsNull()) return event["State"];
  if (event["State"].Truthy()) Fail(enabled, "`Enabled` cannot go with `State`");
  return Value(enabled.Truthy() ? "ENABLED" : "DISABLED").At(enabled.span());
}

Value TargetId(const Event& event, std::string_view suffix) {
  if (const Value* chosen = event["Target"].Find("Id")) return *chosen;
  return event.id.substr(0, kLongestTargetId - suffix.size()).append(suffix);
}

Value DeadLetterArn(const Event& event, const Resource& rule, Expansion& out) {
  const DeadLetters letters = AddDeadLetters(event, out);
  if (letters.queue != nullptr) {
    out.Add(event.id + "QueuePolicy", "AWS::SQS::QueuePolicy", letters.queue->span)
        .Set("PolicyDocument",
             QueuePolicyDocument(letters.arn, Value::Map({{"Service", kService}}), rule.GetAtt("Arn")))
        .Set("Queues", Value::List({letters.queue->Ref()}));
  }
  return letters.arn;
}

}  // namespace

Resource& AddRule(const Event& event, const InvokeTarget& target, Expansion& out) {
  const bool of_function = out.owner.type == kFunctionType;
  Resource& rule = out.Add(event.id, "AWS::Events::Rule", event.span).SetIfTruthy("State", State(event));
  Value entry = Value::Map(
      {{"Arn", target.Arn()}, {"Id", TargetId(event, of_function ? "LambdaTarget" : "StepFunctionsTarget")}});
  if (of_function) {
    AddPermission(event.id + "Permission", target.Name(), kService, event.span, out)
        .Set("SourceArn", rule.GetAtt("Arn"));
  } else {
    const Value& given = event["RoleArn"];
    entry.Set("RoleArn", given.IsNull() ? AddStartRole(event, kService, target, out).GetAtt("Arn") : given);
  }
  for (const std::string_view name : {"Input", "InputPath", "InputTransformer", "RetryPolicy"}) {
    if (!event[name].IsNull()) entry.Set(name, event[name]);
  }
  if (const Value arn = DeadLetterArn(event, rule, out); !arn.IsNull()) entry.Edit("DeadLetterConfig").Set("Arn", arn);
  return rule.Set("Targets", Value::List({entry}));
}

}  // namespace sam
