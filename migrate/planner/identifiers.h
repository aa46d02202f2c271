#pragma once

#include <optional>
#include <string>

#include "document/value.h"
#include "migrate/planner/live_values.h"

namespace sam {

// The ResourceIdentifier of a deployed resource, with an expression for each part. Nothing when a part has none that
// an output may show.
std::optional<Value> IdentifierExpressions(const Value& document, const std::string& id, const LiveValues& values);

}  // namespace sam
