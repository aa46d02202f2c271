#pragma once

#include "transform/api/body.h"

// The `security` lists of a REST API's operations. An event leaves `NONE` or `api_key_false` there to opt out of
// its API's default, which removes the marker.
namespace sam {

void DefineApiKey(Body& body);

// What an event asks for on its own operation.
void RequireAuthorizer(Body& body, Value& operation, const Value& name, const Value& scopes);
void RequireApiKey(Body& body, Value& operation, bool required);

// What an API asks for on every operation. `authorizers` maps names to their settings.
void ApplyDefaultAuthorizer(Body& body, const Value& name, const Value& authorizers, bool on_preflight);
void ApplyDefaultApiKey(Body& body, bool on_preflight);

}  // namespace sam
