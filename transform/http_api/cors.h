#pragma once

#include "document/value.h"

namespace sam {

// Lays a CorsConfiguration, after the parameter pass, over the document's own CORS extension.
void AddHttpCors(const Value& configuration, Value& document);

}  // namespace sam
