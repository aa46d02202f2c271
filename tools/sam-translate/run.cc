#include "tools/sam-translate/run.h"

namespace sam {

int Run(int /*argc*/, const char* const* /*argv*/) { return 2; }

}  // namespace sam
