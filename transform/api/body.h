#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "document/python2/lazy_copies.h"
#include "document/value.h"

namespace sam {

inline constexpr std::string_view kAnyMethod = "x-amazon-apigateway-any-method";
inline constexpr std::string_view kIntegration = "x-amazon-apigateway-integration";
// The property that marks an API whose body SAM writes. AWS accepts it from authors too.
inline constexpr std::string_view kManagedBody = "__MANAGE_SWAGGER";

// An OpenAPI document that SAM edits, for REST and HTTP APIs alike.
//
// AWS edits in rounds, and deep-copies the document at both ends of each. A copy can reorder a Python 2 table, and
// the order is hashed into the Deployment's ID, so the rounds are counted here.
class Body {
 public:
  // The document must be a map whose `paths` is a map.
  explicit Body(Value document);

  void Round(const std::function<void()>& edit);

  // A top-level value other than `paths`: to read, in no particular order, or to edit.
  const Value& operator[](std::string_view key) const { return top_.Peek()[key]; }
  Value& Edit(std::string_view key) { return top_.Edit(key); }
  // As Edit, but an empty or missing value becomes a table.
  Value& EditTable(std::string_view key);
  // Likewise for `securityDefinitions`, which joins the document only when the round ends.
  Value& EditSecurityDefinitions();

  const Value& PeekPaths() const { return paths_.Peek(); }
  std::vector<Value> Paths() { return paths_.Keys(); }
  // A missing path is added.
  Value& EditPath(const Value& path);
  // Adds the path and an empty operation, where they are missing.
  void AddRoute(const Value& path, const Value& method);
  bool HasIntegration(const Value& path, const Value& method) const;

  // The maps of methods at a path: one, or each branch of an Fn::If.
  std::vector<Value*> PathItems(const Value& path);
  // Likewise for one method's operations; only those that have an integration.
  std::vector<Value*> Operations(const Value& path, const Value& method);

  Value Take() &&;

 private:
  void Copy();

  python2::LazyCopies top_;
  python2::LazyCopies paths_;
  Value new_security_definitions_;
};

// The value itself, or the branches of its Fn::If that are not AWS::NoValue. Each must be a map.
std::vector<Value*> Branches(Value& value, std::string_view path);

// The key of a method in a path item: lower case, with ANY spelled as API Gateway's extension.
Value MethodKey(const Value& method);

// A path as it stands in an ARN: each `{parameter}` becomes `*`.
std::string WildcardPath(std::string_view path);

// "3.0" or "3.0.1", for a major version among `majors`.
bool IsOpenApiVersion(const Value& version, std::string_view majors = "3");

// An empty document that starts with `version_key: version`.
Value EmptyBody(std::string_view version_key, std::string_view version);

}  // namespace sam
