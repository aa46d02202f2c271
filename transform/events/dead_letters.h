#pragma once

#include "transform/event.h"

namespace sam {

// Where a rule or schedule puts what it could not deliver.
struct DeadLetters {
  Value arn;                        // Null when the event has no DeadLetterConfig.
  const Resource* queue = nullptr;  // Set when SAM made the queue.
};

DeadLetters AddDeadLetters(const Event& event, Expansion& out);

}  // namespace sam
