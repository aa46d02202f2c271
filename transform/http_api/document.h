#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "transform/api/body.h"
#include "transform/context.h"

// The OpenAPI document of an HTTP API, between its events and its own expansion. Nothing hashes it, so the order
// of its keys does not matter and no rounds are counted.
namespace sam {

bool IsOpenApi3(const Value& document);
// Throws InputError unless SAM can edit the document. `name` says what it is, and `purpose` what needs it.
void ExpectOpenApi3(const Value& document, std::string_view name, std::string_view purpose);

// Calls `edit` with the body that an event adds its route to; with null when the API has no DefinitionBody.
void EditRoutes(const std::string& api_id, Context& context, const std::function<void(Body*)>& edit);
// The API's DefinitionBody, with what events have added.
Value TakeHttpApiDocument(const std::string& api_id, Context& context);

}  // namespace sam
