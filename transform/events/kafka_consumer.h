#pragma once

#include "transform/event.h"

namespace sam {

// What MSK and self-managed Kafka events share.
struct KafkaConsumer {
  Value config;      // ConsumerGroupId and SchemaRegistryConfig, for the mapping. Null when neither is set.
  Value statements;  // A list: what the role needs to use the schema registry.
};

KafkaConsumer ReadKafkaConsumer(const Event& event, ParameterPass& parameters);

}  // namespace sam
