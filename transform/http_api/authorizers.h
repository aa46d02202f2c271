#pragma once

#include <string>
#include <string_view>

#include "transform/expansion.h"

namespace sam {

// Applies the owner's Auth: its security schemes and default go into the document, and a Lambda authorizer that
// asks for one gets a permission.
void AddHttpAuthorizers(Value& document, Expansion& out);

// What an event's Auth adds to the `security` list of its route.
Value RouteSecurity(const Value& event_auth, std::string_view api_id, const Value& api_auth);

// Lets the authorizers of the owner, an HTTP or WebSocket API, invoke the function.
void AddAuthorizerPermission(std::string id, const Value& function, Expansion& out);

}  // namespace sam
