#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "transform/event.h"

namespace sam {

// How Lambda reaches a broker or database: SourceAccessConfigurations, and the statements that they call for.

// The items of that property, which must be a list of maps, each with one of these types.
std::span<const Value> AccessConfigurations(const Event& event, std::initializer_list<std::string_view> types);
// The URI of one such item, which must be set.
const Value& AccessUri(const Value& configuration);
// The URI of the one BASIC_AUTH item.
Value BasicAuthSecret(const Event& event, std::initializer_list<std::string_view> types);

Value AllowReadingSecret(const Value& secret);
Value AllowJoiningVpc();
// The ARN for SecretsManagerKmsKeyId; null when that is not set.
Value SecretsKeyArn(const Event& event);

// An Fn::Sub for the ARN of something in the stack's region and account.
Value RegionalArn(std::string_view service, std::string_view resource);

}  // namespace sam
