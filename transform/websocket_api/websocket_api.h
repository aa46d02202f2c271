#pragma once

#include "transform/expansion.h"

namespace sam {

// A WebSocket API with its routes, authorizer, stage and domain.
void ExpandWebSocketApi(Expansion& out);

}  // namespace sam
