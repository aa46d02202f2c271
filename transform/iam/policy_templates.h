#pragma once

#include "document/value.h"

namespace sam {

// The policy document that an entry such as `S3ReadPolicy: {BucketName: b}` stands for.
// Throws InputError for an unknown template or a missing parameter.
Value ExpandPolicyTemplate(const Entry& call);

bool IsPolicyTemplate(std::string_view name);

}  // namespace sam
