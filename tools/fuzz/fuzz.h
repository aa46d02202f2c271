#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "document/diagnostic.h"

namespace sam {

// Each fuzzer defines this. It may throw InputError; anything else that goes wrong is a find.
void Fuzz(const std::string& input);

inline void Require(bool property) {
  if (!property) std::abort();
}

// Two files in one input, on either side of a form feed. Without one, both are the whole.
inline std::pair<std::string, std::string> Halves(const std::string& input) {
  const size_t middle = input.find('\f');
  return {input.substr(0, middle), input.substr(middle == std::string::npos ? 0 : middle + 1)};
}

}  // namespace sam
