#pragma once

#include "transform/expansion.h"

namespace sam {

// An HTTP API with its stage, its domain and the permissions of its authorizers.
void ExpandHttpApi(Expansion& out);

}  // namespace sam
