#include "diff/hazards/versions.h"

#include "diff/hazards/hazard.h"

namespace sam::diff {
namespace {

constexpr Versioned kVersioned[] = {
    {"AWS::Lambda::Function", "AWS::Lambda::Version", "FunctionName"},
    {"AWS::StepFunctions::StateMachine", "AWS::StepFunctions::StateMachineVersion", "StateMachineArn"},
};

// Listed this way round, a property that AWS adds later counts as frozen, which errs towards a finding.
constexpr std::string_view kUnversioned[] = {
    "Tags",          "ReservedConcurrentExecutions", "CodeSigningConfigArn",
    "RecursiveLoop", "FunctionScalingConfig",        "PublishToLatestPublished"};

}  // namespace

const Versioned* FindVersioned(std::string_view type) {
  for (const Versioned& versioned : kVersioned) {
    if (versioned.type == type) return &versioned;
  }
  return nullptr;
}

const Versioned* FindVersionedByVersion(std::string_view version_type) {
  for (const Versioned& versioned : kVersioned) {
    if (versioned.version_type == version_type) return &versioned;
  }
  return nullptr;
}

const Edit* VersionedEdit(const Resource& resource) { return EffectiveEdit(resource.delta, kUnversioned); }

}  // namespace sam::diff
