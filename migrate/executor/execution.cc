#include "migrate/executor/execution.h"

#include "document/text.h"

namespace sam {

std::span<const Step> Execution::Steps() const {
  return journal.back_out_done ? plan.steps[journal.steps_done - 1].back_out : plan.steps;
}

const Value& Execution::TemplateBefore() const {
  if (StepsDone() > 0) return Steps()[StepsDone() - 1].document;
  return journal.steps_done > 0 ? plan.steps[journal.steps_done - 1].document : plan.deployed;
}

Value Execution::CloudFormation(std::string_view operation, const Value& request) const {
  return aws.Call("cloudformation", operation, request);
}

Snapshot Execution::Look(StackDescription stack) const {
  const std::string id = stack.id;
  return {.stack = std::move(stack), .document = DeployedTemplate(aws, id), .resources = PhysicalIds(aws, id)};
}

void Execution::WaitFor(std::string_view what, const std::function<bool()>& done) const {
  const std::chrono::milliseconds start = attendant.Now();
  while (!done()) {
    if (attendant.Now() - start >= options.timeout) {
      throw AwsError(Concat("the outcome is unknown: the time for ", what, " ran out, and it may still be going on"));
    }
    attendant.Pause(options.poll_interval);
  }
}

std::string Listed(std::string_view heading, std::span<const std::string> lines) {
  return Concat(heading, ":\n  ", Join(lines, "\n  "));
}

}  // namespace sam
