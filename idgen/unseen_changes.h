#pragma once

#include <string>

#include "document/diagnostic.h"
#include "idgen/slot_values.h"

namespace sam {

// In words, the first NoEcho or Parameter Store parameter among these; else empty.
std::string HiddenParameter(const Names& parameters, const Value& document);

// Warns when a revision's content rests on something whose value no translation can see.
void WarnOfUnseenChanges(const Slot& slot, const SlotValue& value, const Stack& stack, Diagnostics& warnings);

}  // namespace sam
