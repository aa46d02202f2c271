#pragma once

#include "transform/expansion.h"

namespace sam {

// AutoPublishAlias: a version whose ID hashes the function, and an alias to it, which is returned.
// It must run before the function gets a generated role, because the hash leaves that out.
Resource& AddVersionAndAlias(Resource& function, Expansion& out);

}  // namespace sam
