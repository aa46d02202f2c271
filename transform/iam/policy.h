#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// One statement.
Value Allow(Value action, Value resource);

// A policy document that states its language version.
Value VersionedDocument(Value statements);

// An item of a role's Policies. AWS states the language version in some of these and not in others.
Value InlinePolicy(std::string name, Value document);
Value UnversionedPolicy(std::string name, Value statements);

// Lets a service, such as "lambda.amazonaws.com", assume a role.
Value TrustPolicy(std::string_view service);

// An inline policy to deliver to a destination. `kind` is SQS, SNS, S3, EventBridge, Lambda or StartExecution,
// and the policy's name is the prefix, the kind and "Policy".
Value DeliveryPolicy(std::string_view prefix, std::string_view kind, const Value& arn);

// A queue's resource policy, by which one topic or rule may send to it.
Value QueuePolicyDocument(const Value& queue_arn, Value principal, const Value& source_arn);

}  // namespace sam
