#include "migrate/executor/change_guard.h"

#include <gmock/gmock.h>

#include "document/read.h"
#include "document/text.h"

namespace sam {
namespace {

using Replaced = ExpectedChange::Replacement;

constexpr std::string_view kArnOfFunction =
    "{ChangeSource: ResourceAttribute, CausingEntity: Function.Arn, Evaluation: Dynamic,"
    " Target: {Name: A, RequiresRecreation: Always}}";

std::string Edit(std::string_view name, std::string_view evaluation, std::string_view recreation) {
  return Concat("{ChangeSource: DirectModification, Evaluation: ", evaluation, ", Target: {Name: ", name,
                ", RequiresRecreation: ", recreation, "}}");
}

// Whether a change set passes in which Function is modified, and Permission may be replaced for these reasons.
bool Passes(std::string_view details, Replaced function, bool permission_expected) {
  Step step{.name = "s", .changes = {{ExpectedChange::Action::kModify, "Function", "F", function}}};
  if (permission_expected) step.changes.push_back({ExpectedChange::Action::kModify, "Permission", "P"});
  const Value changes = ReadYaml("t", Concat(R"(
    - ResourceChange: {Action: Modify, LogicalResourceId: Function, ResourceType: F, Replacement: 'False'}
    - ResourceChange: {Action: Modify, LogicalResourceId: Permission, ResourceType: P, Replacement: Conditional,
                       Details: [)",
                                             details, "]}"));
  return ChangeSetDifferences(step, changes, {}).empty();
}

TEST(ChangeGuard, AReferenceToAResourceThatStaysIsNoDifference) {
  EXPECT_TRUE(Passes(kArnOfFunction, Replaced::kNo, false));
  EXPECT_TRUE(Passes(Concat(kArnOfFunction, ',', Edit("A", "Dynamic", "Always")), Replaced::kReportedOnly, false));
}

TEST(ChangeGuard, AnyOtherCauseIsOne) {
  EXPECT_FALSE(Passes(kArnOfFunction, Replaced::kYes, false));
  EXPECT_FALSE(Passes(ReplaceAll(kArnOfFunction, "Function", "Unlisted"), Replaced::kNo, false));
  EXPECT_FALSE(Passes(Concat(kArnOfFunction, ',', Edit("A", "Static", "Always")), Replaced::kNo, false));
  EXPECT_FALSE(Passes(Concat(kArnOfFunction, ',', Edit("B", "Dynamic", "Never")), Replaced::kNo, false));
  EXPECT_FALSE(Passes("", Replaced::kNo, false));
}

TEST(ChangeGuard, AnExpectedEditMayBeCalledAReplacementOnlyForSuchAReference) {
  EXPECT_TRUE(Passes(Concat(kArnOfFunction, ',', Edit("B", "Static", "Never")), Replaced::kNo, true));
  EXPECT_FALSE(Passes(Concat(kArnOfFunction, ',', Edit("B", "Static", "Conditionally")), Replaced::kNo, true));
  EXPECT_FALSE(Passes(Edit("B", "Static", "Never"), Replaced::kNo, true));
}

}  // namespace
}  // namespace sam
