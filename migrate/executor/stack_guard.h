#pragma once

#include <string>
#include <vector>

#include "migrate/executor/execution.h"

namespace sam {

// The paths at which a template that CloudFormation returned differs from the one expected. Key order, the kind of a
// scalar and text that came back as `?` do not count.
std::vector<std::string> TemplateDifferences(const Value& expected, const Value& live);

std::string TemplateDigest(const Value& document);

// Whether a stack in this status can be updated.
bool IsAtRest(std::string_view status);

// Throws AwsError unless the stack is the one, and in the state, that the next step starts from.
void CheckStackBefore(const Execution& execution, const Snapshot& live);

// The same for a stack that got ahead of the journal: it must have this template, and may have other resources.
void CheckStackHas(const Value& document, const Execution& execution, const Snapshot& live);

// For a stack with an unexpected template: throws AwsError when that is the last step's, as nothing is left to mend.
void CheckNotOvertaken(const Execution& execution, const Snapshot& live);

// A line for each resource whose physical ID `step` changed although it was not meant to.
std::vector<std::string> UnplannedReplacements(const Step& step, const Value& before, const Value& after);

}  // namespace sam
