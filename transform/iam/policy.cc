#include "transform/iam/policy.h"

#include "document/text.h"

namespace sam {
namespace {

std::string_view DeliveryAction(std::string_view kind) {
  if (kind == "SQS") return "sqs:SendMessage";
  if (kind == "SNS") return "sns:publish";
  if (kind == "EventBridge") return "events:PutEvents";
  return kind == "Lambda" ? "lambda:InvokeFunction" : "states:StartExecution";
}

}  // namespace

Value Allow(Value action, Value resource) {
  return Value::Map({{"Action", std::move(action)}, {"Effect", "Allow"}, {"Resource", std::move(resource)}});
}

Value VersionedDocument(Value statements) {
  return Value::Map({{"Version", "2012-10-17"}, {"Statement", std::move(statements)}});
}

Value InlinePolicy(std::string name, Value document) {
  const Span span = document.span();
  return Value::Map({{"PolicyName", std::move(name)}, {"PolicyDocument", std::move(document)}}).At(span);
}

Value UnversionedPolicy(std::string name, Value statements) {
  return InlinePolicy(std::move(name), Value::Map({{"Statement", std::move(statements)}}));
}

Value TrustPolicy(std::string_view service) {
  return VersionedDocument(
      Value::List({Value::Map({{"Action", Value::List({"sts:AssumeRole"})},
                               {"Effect", "Allow"},
                               {"Principal", Value::Map({{"Service", Value::List({service})}})}})}));
}

Value DeliveryPolicy(std::string_view prefix, std::string_view kind, const Value& arn) {
  std::string name = Concat(prefix, kind, "Policy");
  if (kind != "S3") return UnversionedPolicy(std::move(name), Value::List({Allow(DeliveryAction(kind), arn)}));
  const Value objects = Value::Map({{"Fn::Join", Value::List({"/", Value::List({arn, "*"})})}});
  return UnversionedPolicy(std::move(name), Value::List({Allow("s3:PutObject", objects), Allow("s3:ListBucket", arn)}));
}

Value QueuePolicyDocument(const Value& queue_arn, Value principal, const Value& source_arn) {
  Value statement = Allow("sqs:SendMessage", queue_arn);
  statement.Set("Principal", std::move(principal));
  statement.Edit("Condition").Edit("ArnEquals").Set("aws:SourceArn", source_arn);
  return VersionedDocument(Value::List({statement}));
}

}  // namespace sam
