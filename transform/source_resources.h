#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/python2/key_table.h"
#include "document/value.h"

namespace sam {

// Whether AWS reads this template the Python 2 way: it has a REST API, or an HTTP API with a default authorizer.
bool UsesPython2(const Value& document);

// The Resources section, in the order in which AWS walks it. That order reaches hashes and output lists.
class SourceResources {
 public:
  // With `python2`, the parts that feed an API body become Python 2 tables and text.
  SourceResources(Value resources, bool python2);

  bool python2() const { return table_.has_value(); }
  const Value& All() const { return resources_; }
  const Value& operator[](std::string_view id) const { return resources_[id]; }
  // The resource must exist.
  Value& Edit(std::string_view id) { return resources_.Edit(id); }
  Value& EditProperties(std::string_view id) { return Edit(id).Edit("Properties"); }
  Span SpanOf(std::string_view id) const { return resources_.KeySpan(id); }

  void Set(Entry resource);
  void Erase(std::string_view id);
  void Merge(const Value& resources);
  std::vector<std::string> InOrder() const;

 private:
  Value resources_;
  std::optional<python2::KeyTable> table_;
  std::vector<std::string> names_;  // By the table's index.
};

}  // namespace sam
