#include "transform/transform.h"

namespace sam {

Stack Transform(const Value& document, const Environment& /*environment*/, Diagnostics& /*warnings*/,
                const ApplicationLocator& /*locate_application*/) {
  Stack stack{document, document};
  stack.document.Erase("Transform");
  return stack;
}

}  // namespace sam
