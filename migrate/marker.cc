#include "migrate/marker.h"

#include <algorithm>

namespace sam {

bool IsMidMigration(const Value& document) {
  const std::span<const Entry> resources = document["Resources"].Entries();
  return document["Metadata"].Has(kMigrationMarker) ||
         std::any_of(resources.begin(), resources.end(),
                     [](const Entry& resource) { return resource.value["Metadata"].Has(kMigrationMarker); });
}

std::vector<std::string> DetachedResources(const Value& document) {
  const Value& resources = document["Resources"];
  std::vector<std::string> ids;
  for (const Entry& move : document["Metadata"][kMigrationMarker].Entries()) {
    if (!resources.Has(move.key) && !resources.Has(move.value.Text())) ids.push_back(move.key);
  }
  return ids;
}

}  // namespace sam
