#pragma once

#include <span>

#include "transform/api/body.h"

namespace sam {

// Turns an Auth.ResourcePolicy into statements of the body's policy, for every method of the given paths.
void AddResourcePolicy(Body& body, const Value& settings, std::span<const Value> paths, const Value& stage);

}  // namespace sam
