#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// All 40 hex digits.
std::string Sha1(std::string_view bytes);

// The text that SAM hashes for a value: a string as it is, anything else as sorted, compact, ASCII JSON.
// Empty for a value that Python counts as false.
std::string Preimage(const Value& value);

// The ten digits that go into an ID; none for an empty preimage.
std::string IdHash(std::string_view preimage);

}  // namespace sam
