#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// What a connector grants between two types of resource. Lists are words separated by spaces.
namespace sam {

// How to name the parts of a resource in the template: "Ref", an attribute for Fn::GetAtt, or empty when it has none.
struct ConnectableType {
  std::string_view name;
  std::string_view role_property;
  std::string_view arn;
  std::string_view queue_url;
  std::string_view resource_id;
  std::string_view resource_name;
  std::string_view qualifier;  // The default, as text.
};

enum class Mechanism : uint8_t { kRolePolicy, kLambdaPermission, kTopicPolicy, kQueuePolicy };

// What CloudFormation cannot create until the policy exists.
enum class Waiter : uint8_t { kNothing, kSource, kEventSourceMapping };

struct Grant {
  std::string_view access;  // Read or Write.
  std::string_view actions;
  // Texts for Fn::Sub, with variables such as ${SourceArn}. In a role's policy, the resources. In a Lambda permission,
  // the source's ARN and perhaps its account. In a topic's or queue's policy, its own ARN and then the source's.
  std::string_view arns;
  std::string_view principal;
};

struct Profile {
  std::string_view source;
  std::string_view destination;
  Mechanism mechanism;
  bool on_source;  // Which end gets the policy.
  Waiter waiter;
  std::string_view mandatory_access;
  std::span<const Grant> grants;
};

// Null when the type has no such facts.
const ConnectableType* FindConnectableType(std::string_view name);
std::span<const Profile> ConnectorProfiles();

}  // namespace sam
