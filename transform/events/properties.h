#pragma once

#include <initializer_list>
#include <span>

#include "transform/event.h"
#include "transform/expect.h"

namespace sam {

// CheckProperties, against what a family of events takes and what this type adds.
void CheckEventProperties(const Event& event, std::span<const Property> shared, std::initializer_list<Property> own);

}  // namespace sam
