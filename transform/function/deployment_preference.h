#pragma once

#include "transform/expansion.h"

namespace sam {

// DeploymentPreference: has CodeDeploy shift the alias's traffic. `alias` may be null.
void AddDeploymentPreference(Resource* alias, Expansion& out);

// Adds each function's deployment group, and the application and service role that they all share.
void AddCodeDeployResources(Context& context);

}  // namespace sam
