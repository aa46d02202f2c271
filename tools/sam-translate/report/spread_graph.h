#pragma once

#include <string>

#include "tools/sam-translate/report/report.h"

namespace sam {

// A Mermaid flowchart of how the edit reaches each resource that is replaced or moved. Empty when there is none.
std::string DrawSpread(const EnvironmentReport& environment);

}  // namespace sam
