#pragma once

#include <map>
#include <string>

#include "document/value.h"

namespace sam {

// Names that only SAM understands, and the logical IDs that they stand for.
struct SamReferences {
  std::map<std::string, std::string, std::less<>> renamed;    // "MyLayer"
  std::map<std::string, std::string, std::less<>> generated;  // "MyApi.Stage"
};

// Rewrites them throughout a template. It runs last, so hashes see the names as they were written.
Value ResolveSamReferences(const Value& document, const SamReferences& references);

}  // namespace sam
