#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"

namespace sam {

// The Metadata key by which a stack itself shows that a migration is under way, whoever holds the journal.
//   - On a resource it goes with a temporary policy, as CloudFormation has been known to drop a change of policy alone.
//   - On the template, from `detach` on, it maps the old ID of each resource that leaves the stack to the new one.
inline constexpr std::string_view kMigrationMarker = "SamTranslateMigration";

// Whether this is the template of a step that is not the last.
bool IsMidMigration(const Value& document);

// The old IDs of the resources that were detached and have not been imported.
std::vector<std::string> DetachedResources(const Value& document);

}  // namespace sam
