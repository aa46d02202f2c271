#pragma once

#include <string>

#include "transform/expansion.h"

namespace sam {

// The policies and permissions that let a source reach each destination.
void ExpandConnector(Expansion& out);

// The same for a connector that another type implies. It inherits no attribute from the owner.
void AddImpliedConnector(std::string id, const Value& source, const Value& destination, const Value& permissions,
                         Expansion& out);

}  // namespace sam
