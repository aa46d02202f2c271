#pragma once

#include "transform/expansion.h"

namespace sam {

// A DynamoDB table with one key.
void ExpandSimpleTable(Expansion& out);

}  // namespace sam
