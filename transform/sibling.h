#pragma once

#include <string>
#include <string_view>

#include "transform/expansion.h"

namespace sam {

// A resource that gets the owner's DependsOn and every attribute, as the primary one does, under an ID of its own.
inline Resource& AddSibling(std::string id, std::string_view type, Expansion& out, Span span = {}) {
  CheckLogicalId(id, span);
  Resource& resource = out.AddPrimary(type);
  resource.id = std::move(id);
  resource.span = span.Or(resource.span);
  return resource;
}

}  // namespace sam
