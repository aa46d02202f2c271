#pragma once

#include <string_view>

#include "document/diagnostic.h"
#include "document/value.h"
#include "intrinsics/environment.h"

namespace sam {

inline constexpr std::string_view kLanguageExtensions = "AWS::LanguageExtensions";

// Runs AWS::LanguageExtensions on Conditions, Resources and Outputs: expands the loops, then writes in every value
// that is known. NoEcho and Parameter Store parameters stay references. Leaves `Transform` alone.
// Throws InputError, with an error for each broken resource.
Value ApplyLanguageExtensions(const Value& document, const Environment& environment, Diagnostics& warnings);

}  // namespace sam
