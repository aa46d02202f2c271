#pragma once

#include <functional>
#include <string>

#include "document/diagnostic.h"
#include "document/value.h"
#include "intrinsics/environment.h"
#include "stack/stack.h"

namespace sam {

inline constexpr std::string_view kSamTransform = "AWS::Serverless-2016-10-31";

// Gives the template URL of an application in the Serverless Application Repository, or throws.
using ApplicationLocator = std::function<std::string(const std::string& application_id, const std::string& version)>;

// The SAM transform alone, with AWS's IDs. Like AWS's library, it runs whether or not the template declares it.
// Without a locator, a repository application gets a placeholder URL and a warning.
// Throws InputError, with an error for each broken resource.
Stack Transform(const Value& document, const Environment& environment, Diagnostics& warnings,
                const ApplicationLocator& locate_application = {});

}  // namespace sam
