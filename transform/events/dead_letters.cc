#include "transform/events/dead_letters.h"

#include "transform/expect.h"

namespace sam {

DeadLetters AddDeadLetters(const Event& event, Expansion& out) {
  const Value& config = event["DeadLetterConfig"];
  if (config.IsNull()) return {};
  if (config.Has("Arn") == config.Has("Type")) Fail(config, "`DeadLetterConfig` needs exactly one of `Arn` and `Type`");
  if (config.Has("Type")) ExpectOneOf(config["Type"], {"SQS"}, "DeadLetterConfig.Type");
  if (!config["Arn"].IsNull()) return {config["Arn"]};
  const Value& id = config["QueueLogicalId"];
  if (!id.IsNull()) Expect(id, kString, "DeadLetterConfig.QueueLogicalId");
  const Resource& queue = out.Add(id.Truthy() ? id.Text() : event.id + "Queue", "AWS::SQS::Queue", config.span());
  return {queue.GetAtt("Arn"), &queue};
}

}  // namespace sam
