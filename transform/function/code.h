#pragma once

#include <string_view>

#include "transform/resource.h"

namespace sam {

// The Code property of a Lambda function. Checks that the other properties suit the package type.
Value FunctionCode(const SamResource& function);

// {S3Bucket, S3Key, S3ObjectVersion} for a CodeUri or ContentUri, which `path` names.
Value S3Code(const Value& location, std::string_view path);

}  // namespace sam
