#pragma once

#include "transform/expansion.h"

namespace sam {

// AWS::Serverless::LayerVersion. Its ID gains a hash, so that each change makes a new version beside the old one.
void ExpandLayerVersion(Expansion& out);

}  // namespace sam
