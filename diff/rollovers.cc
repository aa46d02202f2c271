#include "diff/rollovers.h"

#include <algorithm>
#include <map>

#include "document/text.h"

namespace sam::diff {
namespace {

struct RollingType {
  std::string_view type;
  std::string_view subject;  // The property that successive ones have in common.
};

constexpr RollingType kRollingTypes[] = {
    {"AWS::ApiGateway::Deployment", "RestApiId"},
    {"AWS::ApiGatewayV2::Deployment", "ApiId"},
    {"AWS::AppConfig::Deployment", "EnvironmentId"},
    {"AWS::AppConfig::HostedConfigurationVersion", "ConfigurationProfileId"},
    {"AWS::AutoScaling::LaunchConfiguration", "InstanceType"},
    {"AWS::ECS::TaskDefinition", "Family"},
    {"AWS::Lambda::LayerVersion", "LayerName"},
    {"AWS::Lambda::LayerVersionPermission", "Principal"},
    {"AWS::Lambda::Permission", "FunctionName"},
    {"AWS::Lambda::Version", "FunctionName"},
    {"AWS::StepFunctions::StateMachineVersion", "StateMachineArn"},
};

const RollingType* FindRollingType(std::string_view type) {
  const auto* found = std::find_if(std::begin(kRollingTypes), std::end(kRollingTypes),
                                   [&](const RollingType& rolling) { return rolling.type == type; });
  return found != std::end(kRollingTypes) ? found : nullptr;
}

bool OnlyFollowsRollover(Comparison& comparison, const Delta& delta) {
  const bool pointer =
      IsOneOf(delta.after->type, {"AWS::ApiGateway::Stage", "AWS::ApiGatewayV2::Stage", "AWS::Lambda::Alias"});
  return pointer && delta.replacement == Replacement::kFalse &&
         std::all_of(delta.edits.begin(), delta.edits.end(), [&](const Edit& edit) {
           const Delta* source = edit.sources.size() == 1 ? comparison.after.Find(edit.sources[0])->delta : nullptr;
           return source != nullptr && source->routine;
         });
}

}  // namespace

bool RollsOver(std::string_view type) { return FindRollingType(type) != nullptr; }

void FindRollovers(Comparison& comparison) {
  std::map<std::string, std::vector<Delta*>> by_subject;
  for (Delta& delta : comparison.deltas) {
    const RollingType* rolling = FindRollingType(delta.resource().type);
    if (rolling == nullptr || delta.action == Action::kModify) continue;
    Side& side = delta.action == Action::kAdd ? comparison.after : comparison.before;
    const Value subject = side.Property(delta.resource(), rolling->subject).value;
    by_subject[Concat(rolling->type, Fingerprint(subject))].push_back(&delta);
  }
  for (const auto& [subject, deltas] : by_subject) {
    // Adds come before Removes.
    if (deltas.front()->action == deltas.back()->action) continue;
    for (Delta* delta : deltas) delta->routine = true;
  }
  for (Delta& delta : comparison.deltas) {
    if (delta.action == Action::kModify) delta.routine = OnlyFollowsRollover(comparison, delta);
  }
}

}  // namespace sam::diff
