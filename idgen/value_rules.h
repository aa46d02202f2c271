#pragma once

#include "document/value.h"
#include "intrinsics/environment.h"
#include "intrinsics/evaluator.h"

namespace sam {

// The parameters that `source` refers to at some place where `output` no longer does.
Names WrittenInParameters(const Value& source, const Value& output);

// The parameters behind the calls that `rewritten` has replaced in `document`, through conditions too.
Names ParametersBehindEdits(const Value& document, const Value& rewritten, const Environment& environment);

// Adds a rule under which CloudFormation refuses other values for these parameters and pseudo parameters.
// Secrets, and names that have no value, are left out.
void AddValueRules(const Names& names, const Environment& environment, Value& document);

}  // namespace sam
