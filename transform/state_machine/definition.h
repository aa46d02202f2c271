#pragma once

#include "transform/resource.h"

namespace sam {

// Sets the machine's definition, as text or as an S3 location, and its substitutions.
void SetDefinition(Resource& machine, const SamResource& owner);

}  // namespace sam
