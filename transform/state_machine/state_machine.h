#pragma once

#include "transform/expansion.h"

namespace sam {

// AWS::Serverless::StateMachine.
void ExpandStateMachine(Expansion& out);

}  // namespace sam
