#pragma once

#include "idgen/scheme.h"
#include "stack/stack.h"

namespace sam {

// Gives the slots their IDs: renames the resources and every reference to them, and regroups DNS records.
// Throws InputError for an ID that is invalid or taken.
void ApplyNaming(const Naming& naming, Stack& stack);

}  // namespace sam
