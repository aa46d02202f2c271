#pragma once

#include "transform/event.h"

namespace sam {

// Expand each of the owner's Events, in AWS's order.
void ExpandFunctionEvents(const InvokeTarget& target, Expansion& out);
void ExpandStateMachineEvents(const InvokeTarget& target, Expansion& out);

}  // namespace sam
