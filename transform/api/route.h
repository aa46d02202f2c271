#pragma once

#include <string>

#include "transform/api/body.h"
#include "transform/event.h"

namespace sam {

// Where an Api event attaches.
struct Route {
  std::string api_id;
  Value path;
  Value method;  // In lower case.
  Value stage;   // As a resource policy names it.
};

// The Auth of the event's API, as far as AWS has resolved it by now.
Value ApiAuthOf(const Route& route, Context& context);

// Each applies settings of the event to its operation, within a round, and checks them against the API.
void AddRouteAuth(const Event& event, const Route& route, Body& body, Context& context);
void AddRequestModel(const Event& event, const Route& route, Body& body, Context& context);
void AddRequestParameters(const Event& event, const Route& route, Body& body);

}  // namespace sam
