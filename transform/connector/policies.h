#pragma once

#include <string>

#include "transform/connector/endpoint.h"
#include "transform/connector/profiles.h"
#include "transform/expansion.h"

namespace sam {

// A connector with one of its destinations.
struct Connection {
  Endpoint source;
  Endpoint destination;
  Value permissions;
  std::string id_suffix;  // Tells the destinations of a list apart.
};

// Adds what carries the profile's grants: one policy, or a Lambda permission for each.
void AddConnectorPolicies(const Connection& connection, const Profile& profile, Expansion& out);

}  // namespace sam
