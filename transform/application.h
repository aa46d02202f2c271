#pragma once

#include "transform/expansion.h"

namespace sam {

// A nested stack, from a template URL or from the Serverless Application Repository.
void ExpandApplication(Expansion& out);

}  // namespace sam
