#pragma once

#include <string_view>

#include "diff/comparison.h"

namespace sam::diff {

// Says of each edit to the properties whether it replaces the resource.
void ClassifyReplacement(Comparison& comparison, Delta& delta);

// How much the part of a difference that lies under a table's path differs.
Sameness DifferenceUnder(const Difference& difference, std::string_view table_path,
                         const PropertyPaths& unordered = {});

// The UpdatePolicy that turns a replacement through this place into an update in place; empty if there is none.
std::string_view InPlacePolicy(std::string_view type, const Place& place);

}  // namespace sam::diff
