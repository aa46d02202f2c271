#pragma once

#include "transform/context.h"

namespace sam {

// Prepares REST and HTTP APIs for their events: gives each API that has no definition an empty, managed body; adds
// ServerlessRestApi and ServerlessHttpApi for the events that name no API; and adds each event's route, with its
// conditions. Afterwards every such event has an API, a Path and a Method.
void AddImplicitApis(Context& context);

// The logical ID in an event's RestApiId or ApiId, which is either the ID or a Ref to it.
const Value& ApiIdOf(const Value& reference);

}  // namespace sam
