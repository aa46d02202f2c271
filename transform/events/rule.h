#pragma once

#include "transform/event.h"

namespace sam {

// An EventBridge rule, in the event's state, with the owner as its one target. A function lets the rule invoke it;
// for a state machine the rule gets a role.
Resource& AddRule(const Event& event, const InvokeTarget& target, Expansion& out);

}  // namespace sam
