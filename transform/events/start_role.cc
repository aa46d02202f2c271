#include "transform/events/start_role.h"

#include "transform/iam/policy.h"
#include "transform/iam/role.h"

namespace sam {

Resource& AddStartRole(const Event& event, std::string_view service, const InvokeTarget& target, Expansion& out) {
  const std::string id = event.id + "Role";
  return out.Add(id, kRoleType, event.span)
      .Set("AssumeRolePolicyDocument", TrustPolicy(service))
      .Set("Policies", Value::List({DeliveryPolicy(id, "StartExecution", target.Arn())}))
      .PassThroughTruthy(out.owner.properties, {"PermissionsBoundary"});
}

}  // namespace sam
