#include "transform/events/kafka_consumer.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/events/source_access.h"
#include "transform/expect.h"
#include "transform/iam/policy.h"

namespace sam {
namespace {

constexpr std::string_view kRegistry = "SchemaRegistryConfig";

void CheckRegistry(const Value& registry) {
  if (!registry.Has("SchemaRegistryURI")) Required(registry, "SchemaRegistryURI", kRegistry);
  ExpectOneOf(Required(registry, "EventRecordFormat", kRegistry), {"JSON", "SOURCE"},
              Concat(kRegistry, ".EventRecordFormat"));
  Expect(Required(registry, "SchemaValidationConfigs", kRegistry), kList,
         Concat(kRegistry, ".SchemaValidationConfigs"));
  if (!registry["AccessConfigs"].Truthy()) return;
  for (const Value& access : Expect(registry["AccessConfigs"], kList, Concat(kRegistry, ".AccessConfigs")).Items()) {
    if (!access.Has("Type") || !access.Has("URI"))
      Fail(access, "each item of `AccessConfigs` needs a `Type` and a `URI`");
  }
}

// The text of the URI, as far as SAM can tell it.
// Compat: the lookup leaves parameters filled in within the URI, unless it is a lone Ref or a short Fn::Sub.
std::string UriText(Value& uri, ParameterPass& parameters) {
  const Value resolved = parameters.Resolve(uri);
  if (uri.IsMap() && !uri.Has("Ref") && !uri["Fn::Sub"].IsString()) uri = resolved;
  return resolved.IsString() ? resolved.Text() : resolved["Fn::Sub"].Text();
}

void AllowGlueRegistry(Value& uri, ParameterPass& parameters, Value& statements) {
  constexpr std::string_view kKind = "registry/";
  constexpr size_t kResourcePart = 5;
  const std::vector<std::string> parts = Split(UriText(uri, parameters), ":");
  if (!parts[0].starts_with("arn") || parts.size() <= kResourcePart || !parts[kResourcePart].starts_with(kKind)) return;
  const Value schemas = RegionalArn("glue", Concat("schema/", parts[kResourcePart].substr(kKind.size()), "/*"));
  statements.Append(Allow(Value::List({"glue:GetRegistry"}), uri));
  statements.Append(Allow(Value::List({"glue:GetSchemaVersion"}), Value::List({schemas})));
}

}  // namespace

KafkaConsumer ReadKafkaConsumer(const Event& event, ParameterPass& parameters) {
  KafkaConsumer consumer{{}, Value::List()};
  if (event["ConsumerGroupId"].Truthy()) consumer.config.Set("ConsumerGroupId", event["ConsumerGroupId"]);
  Value registry = event[kRegistry];
  if (!registry.Truthy()) return consumer;
  CheckRegistry(registry);
  for (const Value& access : registry["AccessConfigs"].Items())
    consumer.statements.Append(AllowReadingSecret(access["URI"]));
  AllowGlueRegistry(registry.Edit("SchemaRegistryURI"), parameters, consumer.statements);
  consumer.config.Set(kRegistry, std::move(registry));
  return consumer;
}

}  // namespace sam
