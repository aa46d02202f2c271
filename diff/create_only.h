#pragma once

#include <string_view>

#include "diff/comparison.h"

namespace sam::diff {

// Says of each edit to the properties whether it replaces the resource.
void ClassifyReplacement(Comparison& comparison, Delta& delta);

// How much the part of a difference that lies under a table's path differs.
Sameness DifferenceUnder(const Difference& difference, std::string_view table_path,
                         const PropertyPaths& unordered = {});

}  // namespace sam::diff
