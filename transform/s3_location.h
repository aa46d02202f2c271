#pragma once

#include <string_view>

#include "document/value.h"

namespace sam {

// {Bucket, Key, Version} from `s3://bucket/key?versionId=v`, or from a map with those keys; a table, because a
// REST API hashes it. Throws InputError for anything else. `path` names the property.
Value S3Location(const Value& location, std::string_view path);

}  // namespace sam
