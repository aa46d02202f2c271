#pragma once

#include <string_view>

#include "transform/event.h"

namespace sam {

// The role with which a service starts a state machine for one event.
Resource& AddStartRole(const Event& event, std::string_view service, const InvokeTarget& target, Expansion& out);

}  // namespace sam
