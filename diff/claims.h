#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/side.h"

namespace sam::diff {

// A name or natural key that a resource holds, and that no other live resource can have at the same time.
struct Claim {
  std::string_view space;
  Value parts;                  // A list, in a form that ignores what the service ignores.
  std::string key;              // Equal for claims that are surely the same.
  std::string description;      // "`TableName` `carts`", with no secret that masking would miss.
  std::string_view property{};  // The top-level property that holds the name.
  Dependencies used{};
  Span span{};
};

// Empty for a type whose resources never collide.
std::string_view SpaceOf(std::string_view type);

// Most resources have at most one; a record group has one for each record, and a distribution for each alias.
std::vector<Claim> ClaimsOf(Side& side, const Resource& resource);

}  // namespace sam::diff
