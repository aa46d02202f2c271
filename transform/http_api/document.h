#pragma once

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

// The body that events add their routes to; null when the API has no DefinitionBody.
Body* HttpApiBody(const std::string& api_id, Context& context);
// The API's DefinitionBody, with what events have added.
Value TakeHttpApiDocument(const std::string& api_id, Context& context);

}  // namespace sam
