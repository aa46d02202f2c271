#pragma once

#include <string_view>

namespace sam::diff {

// A type whose address or key is held by clients outside the stack, who lose it with the resource.
struct Endpoint {
  std::string_view type;
  std::string_view held;      // "URL"
  std::string_view parent{};  // The property that names the endpoint that it is part of.
  bool chosen = false;        // The author picks the address, so a new one is no surprise.
};

// Null for any other type.
const Endpoint* FindEndpoint(std::string_view type);

}  // namespace sam::diff
