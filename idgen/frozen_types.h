#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sam {

// What revision IDs know of a resource type. stack/resource_types.h follows AWS's schemas as they change, which would
// move deployed IDs, so these facts are a copy that stays as it is.
struct FrozenType {
  std::string ref_property{};            // Empty when a Ref gives no property.
  std::vector<std::string> replacing{};  // Dotted paths, with `*` for the items of a list.
};

FrozenType FrozenTypeOf(std::string_view type);

}  // namespace sam
