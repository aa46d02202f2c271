#pragma once

#include <string_view>

namespace sam::diff {

// What Ref and Fn::GetAtt give for each type. An empty attribute is the Ref.

// Empty for an attribute that is only another name for the Ref; else the attribute.
std::string_view CanonicalAttribute(std::string_view type, std::string_view attribute);

// An Fn::Sub text over pseudo parameters and the resource's own properties; empty when none is known.
std::string_view AttributeFormula(std::string_view type, std::string_view attribute);

// Whether updating this top-level property in place gives the attribute a new value.
bool UpdateRenews(std::string_view type, std::string_view attribute, std::string_view property);

}  // namespace sam::diff
