#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/marks.h"
#include "document/value.h"
#include "stack/resource_types.h"

namespace sam::diff {

// A place in a resource's properties.
struct Place {
  std::string path{};     // For people: "Tags[Key=team].Value"
  std::string pattern{};  // For the tables: "Tags.*.Value"

  Place Key(std::string_view key) const;
  Place Item(std::string_view label) const;
  // Whether this is the table's path or lies below it.
  bool IsWithin(std::string_view table_path) const;
};

struct Difference {
  Place place;
  Value before;  // Null is "not set".
  Value after;
  bool certain = true;
};

// Compares resolved values as CloudFormation does: 5 equals "5", and the order of keys and of the `unordered` lists
// means nothing. Each difference is as deep as it can be put.
std::vector<Difference> FindDifferences(const Value& before, const Value& after, const Place& place,
                                        const PropertyPaths& unordered);

Sameness CompareValues(const Value& before, const Value& after, const PropertyPaths& unordered = {});

// Equal for values that compare as the same.
std::string Fingerprint(const Value& value, const PropertyPaths& unordered = {});

// What a table's path leads to: a list for each `*`, and through the branches of an undecided Fn::If.
Value ValueAt(const Value& value, std::string_view table_path);

}  // namespace sam::diff
