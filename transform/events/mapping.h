#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "transform/event.h"
#include "transform/expect.h"

namespace sam {

// What the events that Lambda polls for have in common: an event source mapping, and policies on a generated role.

inline constexpr std::string_view kSqsPollerPolicy = "service-role/AWSLambdaSQSQueueExecutionRole";

// Checks the properties that every such event takes, and its own.
void CheckMappingProperties(const Event& event, std::initializer_list<Property> own);

// A mapping with the event's shared settings.
Resource& AddMapping(const Event& event, const Value& source_arn, const InvokeTarget& target, Expansion& out);

// Lets the function's role poll, by an AWS managed policy, an inline one, or both (either may be empty), and then
// deliver to the event's failure destination. Does nothing when the author supplied the role.
void GrantPolling(const Event& event, std::string_view managed_policy, const Value& inline_policy, Expansion& out);

}  // namespace sam
