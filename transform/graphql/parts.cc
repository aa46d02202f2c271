#include "transform/graphql/parts.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/coerce.h"
#include "transform/iam/policy.h"
#include "transform/sibling.h"

namespace sam {

Resource& AddApiPart(std::string_view name, std::string_view type, Expansion& out, Span span) {
  return AddSibling(Concat(out.owner.id, name), type, out, span).Set("ApiId", GetAtt(out.owner.id, "ApiId"));
}

Resource& AddAppSyncRole(std::string id, Expansion& out, Span span) {
  return AddSibling(std::move(id), "AWS::IAM::Role", out, span)
      .Set("AssumeRolePolicyDocument", TrustPolicy("appsync.amazonaws.com"));
}

Value ReadSettings(const Value& map, std::initializer_list<Property> known, std::string_view path) {
  if (map.IsNull()) return map;
  Value settings = CoerceToMap(map, path);
  CheckProperties(settings, {known.begin(), known.size()}, path);
  for (const Entry& entry : map.Entries()) {
    if (entry.value.IsNull()) settings.Erase(entry.key);
  }
  return settings;
}

}  // namespace sam
