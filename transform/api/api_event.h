#pragma once

#include "transform/event.h"

namespace sam {

// An Api event of a function: the permission, and the integration in its API's body. Checks the properties.
void ExpandApiEvent(const Event& event, const InvokeTarget& target, Expansion& out);

// An Api event of a state machine: the integration that starts it with the given role. Checks the properties.
void AddStateMachineRoute(const Event& event, const InvokeTarget& target, const Resource& role, Expansion& out);

}  // namespace sam
