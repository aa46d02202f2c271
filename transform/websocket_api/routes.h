#pragma once

#include "transform/expansion.h"

namespace sam {

// For each of the owner's Routes: the route, its integration and its permission; and the authorizer of `$connect`.
// Returns the list of the routes' logical IDs.
Value AddWebSocketRoutes(const Value& stage_name, Expansion& out);

}  // namespace sam
