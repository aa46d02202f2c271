#pragma once

#include "document/diagnostic.h"
#include "stack/stack.h"

namespace sam {

// Where a finished translation may differ from AWS's, or CloudFormation will refuse it.

// Legacy IDs that hash something which AWS::LanguageExtensions may write differently.
void WarnOfUnconfirmedIds(const Stack& stack, Diagnostics& warnings);
// List and Parameter Store parameters that SAM wrote in as they were given.
void WarnOfUnpreparedParameters(const Stack& stack, Diagnostics& warnings);
// Functions of AWS::LanguageExtensions that are still in the output. `extended` says whether it ran before SAM.
void WarnOfUnexpandedCalls(const Stack& stack, bool extended, Diagnostics& warnings);
void WarnOfCloudFormationLimits(const Stack& stack, Diagnostics& warnings);

}  // namespace sam
