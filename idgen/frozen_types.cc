#include "idgen/frozen_types.h"

#include "document/text.h"

namespace sam {
namespace {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr char kRows[] =
#include "idgen/frozen_types.generated.inc"
    ;
#pragma GCC diagnostic pop

}  // namespace

FrozenType FrozenTypeOf(std::string_view type) {
  constexpr std::string_view kVendor = "AWS::";
  if (!type.starts_with(kVendor) || !IsAlphanumeric(ReplaceAll(type, "::", ""))) return {};
  const std::string_view rows(kRows, sizeof(kRows) - 1);
  const size_t start = rows.find(Concat('\n', type.substr(kVendor.size()), '|'));
  if (start == std::string_view::npos) return {};
  const std::vector<std::string> fields = Split(rows.substr(start, rows.find('\n', start + 1) - start), "|");
  return {fields[1], fields[2].empty() ? std::vector<std::string>() : Split(fields[2], ",")};
}

std::vector<std::string> RenewingPaths(std::string_view type, std::string_view attribute, const Value& properties) {
  if (type.starts_with("AWS::DynamoDB::") && attribute == "StreamArn") return {"StreamSpecification.StreamViewType"};
  const bool counts_updates = (type == "AWS::StepFunctions::StateMachine" && attribute == "StateMachineRevisionId") ||
                              (type == "AWS::EC2::LaunchTemplate" && attribute == "LatestVersionNumber") ||
                              (type == "AWS::Batch::JobDefinition" && IsOneOf(attribute, {"", "JobDefinitionArn"}));
  std::vector<std::string> paths;
  for (const Entry& property : properties.Entries()) {
    if (counts_updates && property.key != "Tags") paths.push_back(property.key);
  }
  return paths;
}

}  // namespace sam
