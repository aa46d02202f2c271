#pragma once

#include "transform/expansion.h"

namespace sam {

// Sets the API's authentication providers from the owner's Auth, and lets it invoke each Lambda authorizer.
void AddGraphQlAuth(Resource& api, Expansion& out);

}  // namespace sam
