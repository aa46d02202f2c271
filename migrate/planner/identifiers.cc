#include "migrate/planner/identifiers.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "migrate/replay/live_resource.h"
#include "stack/resource_types.h"

namespace sam {
namespace {

// A Ref gives the one part of the identifier that AWS makes up, except for these.
constexpr std::string_view kRefIsNoIdentifier[] = {
    "AWS::AppSync::DomainNameApiAssociation",
    "AWS::AppSync::GraphQLApi",
    "AWS::Events::Rule",
    "AWS::Lambda::Url",
};

}  // namespace

std::optional<Value> IdentifierExpressions(const Value& document, const std::string& id, const LiveValues& values) {
  const Value& resource = document["Resources"][id];
  const std::string& type = resource["Type"].Text();
  Value identifier = Value::Map();
  bool ref_is_free = !IsOneOf(type, kRefIsNoIdentifier);
  for (const std::string_view key : PrimaryIdentifier(type)) {
    const Value& written = resource["Properties"][key];
    const bool is_set = values.IsSet(written);
    const std::string_view implied = ImpliedIdentifier(type, key);
    if (is_set && !values.CanShow(written)) return std::nullopt;
    if (key == RefProperty(type)) {
      identifier.Set(key, Ref(id));
    } else if (is_set || !implied.empty()) {
      identifier.Set(key, is_set ? written : Value(implied));
    } else if (ref_is_free && RefProperty(type).empty()) {
      identifier.Set(key, Ref(id));
      ref_is_free = false;
    } else if (IsOneOf(key, ReadOnlyProperties(type))) {
      identifier.Set(key, GetAtt(id, key));
    } else {
      return std::nullopt;
    }
  }
  return identifier.empty() ? std::nullopt : std::optional(identifier);
}

}  // namespace sam
