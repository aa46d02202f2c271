#pragma once

#include "transform/api/definition.h"
#include "transform/expansion.h"

// The parts of a REST API, one file each. An Add function does nothing when its property is not set.
namespace sam {

// These edit the body. `auth` and `media_types` come after SAM's parameter pass.
void AddCors(const Value& cors, RestDefinition& definition);
void AddAuth(const Value& auth, RestDefinition& definition, Expansion& out);
void AddGatewayResponses(const Value& responses, RestDefinition& definition);
void AddBinaryMediaTypes(const Value& media_types, RestDefinition& definition);
void AddModels(const Value& models, const Value& open_api_version, RestDefinition& definition);
void AddDisableEndpoint(const Value& disabled, RestDefinition& definition);

// Moves what SAM wrote in Swagger 2 form to its place in an OpenAPI 3 body.
void AdaptToOpenApi3(Value& document, const Value& open_api_version);

// These add resources.
void AddAuthorizerPermissions(const Value& auth, Expansion& out);
void AddUsagePlan(const Value& settings, const Resource& stage, Expansion& out);
// Returns Domain as the Deployment's hash takes it: resolved, and with the defaults that SAM filled in.
Value AddRestDomain(Expansion& out);

}  // namespace sam
