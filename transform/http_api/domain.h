#pragma once

#include "transform/api/record_sets.h"
#include "transform/expansion.h"
#include "transform/types.h"

namespace sam {

inline constexpr Referable kV2ApiReferables[] = {{"DomainName", "AWS::ApiGatewayV2::DomainName"},
                                                 {"Stage", "AWS::ApiGatewayV2::Stage"}};

// The Domain of an HTTP or WebSocket API, if it has one: the domain name, its mappings to the stage, and its records.
void AddV2Domain(const Resource& stage, const Value& tags, ApiGeneration generation, Expansion& out);

}  // namespace sam
