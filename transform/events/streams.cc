#include "transform/events/mapping.h"
#include "transform/events/sources.h"

namespace sam {
namespace {

void ExpandStreamEvent(const Event& event, std::string_view policy, const InvokeTarget& target, Expansion& out) {
  CheckMappingProperties(event, {{"Stream", kRequired}, {"StartingPosition", kRequired}});
  AddMapping(event, event["Stream"], target, out);
  GrantPolling(event, policy, {}, out);
}

}  // namespace

void ExpandDynamoDbEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  ExpandStreamEvent(event, "service-role/AWSLambdaDynamoDBExecutionRole", target, out);
}

void ExpandKinesisEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  ExpandStreamEvent(event, "service-role/AWSLambdaKinesisExecutionRole", target, out);
}

}  // namespace sam
