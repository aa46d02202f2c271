#pragma once

#include <cstdint>
#include <string_view>

#include "transform/expansion.h"

// What the custom domains of REST, HTTP and WebSocket APIs share. `domain` is the owner's Domain after SAM's
// parameter pass; the owner's property must still be as it was written.
namespace sam {

enum class ApiGeneration : uint8_t { kRest, kHttp, kWebSocket };

// The value that the author typed for a resolved one. They differ in shape where a parameter supplied a whole list
// or map, and then the resolved one stands in.
const Value& AsWritten(const Value& written, const Value& resolved);

// The slot and ID of the domain itself.
std::string DomainId(std::string_view prefix, const Value& domain, Expansion& out);

// Sets the property from Domain.MutualTlsAuthentication, if that is set.
void AddMutualTls(const Value& settings, Resource& resource);

// Where the records of a regional domain point.
Value RegionalAliasTarget(const Resource& domain);

// The records of Domain.Route53, if it is set. APIs whose zones hash alike share one group.
void AddRecordSets(const Value& domain, const Value& alias_target, ApiGeneration generation, Expansion& out);

}  // namespace sam
