#pragma once

#include <string_view>

#include "diff/comparison.h"

namespace sam::diff {

// A type that can be published as immutable versions.
struct Versioned {
  std::string_view type;
  std::string_view version_type;
  std::string_view owner_property;  // Of the version.
};

// Each is null for any other type.
const Versioned* FindVersioned(std::string_view type);
const Versioned* FindVersionedByVersion(std::string_view version_type);

// An edit to something that a version freezes, as EffectiveEdit picks it.
const Edit* VersionedEdit(const Resource& resource);

}  // namespace sam::diff
