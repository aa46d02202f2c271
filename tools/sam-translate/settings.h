#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/samconfig.h"
#include "tools/sam-translate/workspace.h"
#include "transform/translate.h"

namespace sam {

// These weigh the flags, samconfig and the process environment. `settings` is what SamConfig::Settings gives.

// The flag, else the setting.
std::optional<std::string> Choose(const Arguments& arguments, const Flag& flag, const Value& settings,
                                  std::string_view key);

// --config-env, else each environment of the samconfig, else "default". Throws InputError when a file or an
// environment that a flag names is missing.
std::vector<std::string> ChooseEnvironments(const Arguments& arguments, const SamConfig& config);

// The same, except that a named live stack belongs to only one. Throws InputError when it is unclear which.
std::vector<std::string> EnvironmentsOf(const Arguments& arguments, const SamConfig& config, const Source& source);

// Everything but the parameters.
Environment ChooseEnvironment(const Arguments& arguments, const Value& settings);
AwsCliOptions ChooseAws(const Arguments& arguments, const Value& settings);

// A parameter file comes from the source's own revision when that has it.
Value ConfiguredOverrides(Workspace& workspace, const Source& source, const SamConfig& config, const Value& settings);
Value TypedOverrides(Workspace& workspace, const Source& source, const Flag& flag);
Pins LoadPins(Workspace& workspace, const Source& source, const std::string& path);

}  // namespace sam
