#include "transform/events/properties.h"

#include <vector>

namespace sam {

void CheckEventProperties(const Event& event, std::span<const Property> shared, std::initializer_list<Property> own) {
  std::vector<Property> known(own);
  known.insert(known.end(), shared.begin(), shared.end());
  CheckProperties(event.properties, known);
}

}  // namespace sam
