#pragma once

#include "transform/context.h"

namespace sam {

// Turns each entry of a resource's Connectors attribute into a connector resource whose source it is.
void ExtractEmbeddedConnectors(Context& context);

}  // namespace sam
