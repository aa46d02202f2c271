#pragma once

#include "transform/expansion.h"

namespace sam {

// Compat: AWS hands every function the same objects from Globals, and edits some of them while it expands one
// function. The others then show the edit, even those that came before.

// Notes that `original` now reads `edited`, if the owner shares it with other functions.
void RecordSharedEdit(const Value& original, Value edited, Expansion& out);

// The value, as the functions before the owner have left it.
Value AfterSharedEdits(const Value& value, Expansion& out);

// The same for the Code and Description of one Lambda function, and of all that are in the output.
void ApplySharedEdits(Resource& function, Expansion& out);
void ApplySharedEditsToOutput(Context& context);

}  // namespace sam
