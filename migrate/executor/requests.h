#pragma once

#include "migrate/executor/execution.h"

namespace sam {

// Whether the step's template is too large to be sent inline.
bool NeedsBucket(const Step& step);

// Throws InputError when any step that is left lacks a parameter value or a bucket, or would send text that was
// lost, so that a migration does not stop half way for something that could be known at the start.
void CheckStepsCanBeSent(const Execution& execution);

// The parts of a request for the next step.

// Sets TemplateBody, or uploads the template and sets TemplateURL.
void AddTemplate(Value& request, const Execution& execution, const StackDescription& stack);
Value ParameterList(const Execution& execution, const StackDescription& stack);
Value CapabilityList(const Execution& execution, const StackDescription& stack);

}  // namespace sam
