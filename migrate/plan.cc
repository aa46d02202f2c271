#include "migrate/plan.h"

#include "migrate/plan_names.h"

namespace sam {

std::string_view MethodName(Method method) { return kMethodNames[static_cast<size_t>(method)]; }

std::string_view StepKindName(Step::Kind kind) { return kStepKindNames[static_cast<size_t>(kind)]; }

std::string_view ActionName(ExpectedChange::Action action) { return kActionNames[static_cast<size_t>(action)]; }

}  // namespace sam
