#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// Each reader puts a span on every value and key, and throws InputError. `name` is what messages call the file.

// JSON, else YAML, whatever the file is called: the order that the SAM CLI tries.
Value ReadDocument(std::string name, std::string bytes);

// YAML 1.1 with CloudFormation's short tags, anchors and merge keys. An empty file is null.
Value ReadYaml(std::string name, std::string bytes);

Value ReadJson(std::string name, std::string bytes);

}  // namespace sam
