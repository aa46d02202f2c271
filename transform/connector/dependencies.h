#pragma once

#include <string>
#include <string_view>

#include "transform/context.h"

// A connector's edits to the DependsOn of resources that are already in the output.
namespace sam {

void AddDependency(std::string_view resource_id, const std::string& policy_id, Context& context);

// The event source mapping from one resource to a function, when there is exactly one; else empty.
std::string OnlyEventSourceMapping(std::string_view source_id, std::string_view function_id, const Context& context);

// The connector's own ID goes away, so what depended on it now depends on the list of what it generated.
void RedirectDependencies(const std::string& connector_id, const Value& generated, Context& context);

}  // namespace sam
