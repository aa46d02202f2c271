#pragma once

#include <string>
#include <string_view>

#include "transform/context.h"

namespace sam {

// One end of a connector.
struct Endpoint {
  std::string_view side;  // Source or Destination.
  std::string id;         // Empty for a resource that is described, not named.
  std::string type;       // In CloudFormation's terms.
  // Arn, RoleName, QueueUrl, ResourceId, Name and Qualifier, as far as they are known.
  Value parts;

  // Throws InputError when the part is unknown.
  const Value& Part(std::string_view name) const;
};

// From a map that has an Id, or else a Type and its parts. The role of a rule depends on the `other` end.
Endpoint ReadEndpoint(std::string_view side, const Value& written, const Value& other, const Context& context);

}  // namespace sam
