#pragma once

#include <string>

#include "document/value.h"

namespace sam::python2 {

// What Python 2.7's str() gives: a string as it is, anything else like {'a': u'b', 'c': [True, None]}.
std::string Str(const Value& value);

}  // namespace sam::python2
