#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"
#include "intrinsics/environment.h"

namespace sam {

// Each takes one entry of the Parameters section.
bool IsSecretParameter(const Value& declaration);  // NoEcho
bool IsStoredParameter(const Value& declaration);  // The value given is a key in Parameter Store.
bool IsListParameter(const Value& declaration);

// What was given for a parameter, else its Default: a text, or a list of texts for a list type.
std::optional<Value> ParameterValue(std::string_view name, const Value& declaration, const Environment& environment);

// AWS::Region and the like. Nothing when the environment does not tell.
std::optional<Value> PseudoParameterValue(std::string_view name, const Environment& environment);

// The values of a template's NoEcho parameters, given and default, for RenderOptions::secrets.
std::vector<std::string> SecretValues(const Value& document, const Environment& environment);

// The same environment, in which no NoEcho or Parameter Store parameter has a value.
Environment WithoutHiddenValues(const Value& document, Environment environment);

// For a message: the option that supplies a parameter or a pseudo parameter.
std::string OptionThatSupplies(std::string_view name);

}  // namespace sam
