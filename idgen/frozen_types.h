#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"

namespace sam {

// What revision IDs know of a resource type. stack/resource_types.h follows AWS's schemas as they change, which would
// move deployed IDs, so these facts are a copy that stays as it is.
struct FrozenType {
  std::string ref_property{};            // Empty when a Ref gives no property.
  std::vector<std::string> replacing{};  // Dotted paths, with `*` for the items of a list.
};

FrozenType FrozenTypeOf(std::string_view type);

// The properties whose update in place gives an attribute (empty for a Ref) a new value.
std::vector<std::string> RenewingPaths(std::string_view type, std::string_view attribute, const Value& properties);

}  // namespace sam
