#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// A SAM resource that is being expanded, with Globals merged in.
struct SamResource {
  std::string id;
  std::string type;
  Span span;
  Value definition;  // The whole resource, for its attributes.
  Value properties;

  const Value& operator[](std::string_view property) const { return properties[property]; }
  const Value& Condition() const { return definition["Condition"]; }
};

// A CloudFormation resource in the making.
struct Resource {
  std::string id;
  std::string_view type;
  Span span{};
  Value properties = Value::Map();
  Value attributes = Value::Map();  // Condition, DependsOn, DeletionPolicy and so on.

  // A null removes the property.
  Resource& Set(std::string_view name, Value value);
  // Does nothing for a value that Python counts as false.
  Resource& SetIfTruthy(std::string_view name, const Value& value);
  // Set, or SetIfTruthy, for each name, from the same key of a map.
  Resource& PassThrough(const Value& from, std::initializer_list<std::string_view> names);
  Resource& PassThroughTruthy(const Value& from, std::initializer_list<std::string_view> names);

  Value Ref() const;
  Value GetAtt(std::string_view attribute) const;
  // As it stands in a template.
  Value Definition() const;
};

// Throws InputError unless the ID is letters and digits.
void CheckLogicalId(std::string_view id, Span span);

}  // namespace sam
