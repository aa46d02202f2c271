#pragma once

#include <optional>

#include "idgen/slot_values.h"
#include "stack/finding.h"
#include "stack/stack.h"

namespace sam {

// Both take a stack with AWS's IDs, and a slot of it.

// fragile-id: another spelling of the same value would move this identity ID.
std::optional<Finding> FindFragileId(const Slot& slot, const Stack& stack, SlotValues& values);

// blind-revision: the content can change and leave this revision ID as it is. `ignored` are the parameters that the
// content depends on and the ID does not.
std::optional<Finding> FindBlindRevision(const Slot& slot, const Stack& stack, SlotValues& values,
                                         const Names& ignored);

// Where the author typed the value that a slot's ID comes from.
Span SlotSpan(const Slot& slot, const Stack& stack);

}  // namespace sam
