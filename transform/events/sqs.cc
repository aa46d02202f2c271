#include "transform/events/mapping.h"
#include "transform/events/sources.h"

namespace sam {

void ExpandSqsEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  CheckMappingProperties(event, {{"Queue", kRequired}});
  AddMapping(event, event["Queue"], target, out);
  GrantPolling(event, kSqsPollerPolicy, {}, out);
}

}  // namespace sam
