#include "transform/translate.h"

namespace sam {

Stack Translate(const Value& document, const TranslateOptions& options, Diagnostics& warnings) {
  return Transform(document, options.environment, warnings, options.locate_application);
}

}  // namespace sam
