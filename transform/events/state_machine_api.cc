#include "transform/api/api_event.h"
#include "transform/events/sources.h"
#include "transform/events/start_role.h"

namespace sam {

void ExpandStateMachineApiEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  AddStateMachineRoute(event, target, AddStartRole(event, "apigateway.amazonaws.com", target, out), out);
}

}  // namespace sam
