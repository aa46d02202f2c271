#include "transform/events/kafka_consumer.h"
#include "transform/events/mapping.h"
#include "transform/events/source_access.h"
#include "transform/events/sources.h"
#include "transform/iam/policy.h"

namespace sam {

void ExpandMskEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  CheckMappingProperties(event, {{"Stream", kRequired}, {"StartingPosition", kRequired}});
  auto [config, statements] = ReadKafkaConsumer(event, out.context.parameters);
  AddMapping(event, event["Stream"], target, out).Set("AmazonManagedKafkaEventSourceConfig", config);
  for (const Value& access : event["SourceAccessConfigurations"].Items()) {
    if (access["Type"].Is("CLIENT_CERTIFICATE_TLS_AUTH") && access["URI"].Truthy()) {
      statements.Append(AllowReadingSecret(access["URI"]));
    }
  }
  GrantPolling(event, "service-role/AWSLambdaMSKExecutionRole",
               statements.empty() ? Value() : UnversionedPolicy("MSKExecutionRolePolicy", statements), out);
}

}  // namespace sam
