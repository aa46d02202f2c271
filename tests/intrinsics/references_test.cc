#include "intrinsics/references.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/read.h"
#include "document/write.h"

namespace sam {
namespace {

Value Yaml(std::string text) { return ReadYaml("test.yaml", std::move(text)); }

TEST(References, FindsEverySpelling) {
  const Value resource = Yaml(R"(
DependsOn: E
Properties: [!Ref A, {"Fn::GetAtt": B.Outputs.X}, !Sub ["${C.Arn} ${Own} ${!Not}", {Own: !GetAtt [D, !Ref P]}]])");
  std::vector<std::string> found;
  for (const Reference& reference : FindResourceReferences(resource)) {
    found.push_back(reference.target + "/" + reference.attribute);
    EXPECT_TRUE(reference.span.Known());
  }
  EXPECT_THAT(found, ::testing::UnorderedElementsAre("A/", "B/Outputs.X", "C/Arn", "D/", "P/", "E/"));
}

TEST(References, RenamesAllAtOnceAndInPlace) {
  const Value before = Yaml(R"(
Resources:
  A: {DependsOn: B, Properties: {X: {"Fn::GetAtt": B.Arn}, Y: !Sub "${B}${!B}${BB}", Z: !Sub ["${B}", {B: !Ref B}]}}
  B: {Properties: {Text: "${A}"}}
Outputs: {O: {Value: !GetAtt [A, Arn]}})");
  const Value after = Yaml(R"(
Resources:
  B: {DependsOn: A, Properties: {X: {"Fn::GetAtt": A.Arn}, Y: !Sub "${A}${!B}${BB}", Z: !Sub ["${B}", {B: !Ref A}]}}
  A: {Properties: {Text: "${A}"}}
Outputs: {O: {Value: !GetAtt [B, Arn]}})");
  EXPECT_EQ(ToJson(RenameResources(before, {{"A", "B"}, {"B", "A"}})), ToJson(after));
}

TEST(References, ReplacesInsideSubAndDropsDependsOn) {
  const ReferenceReplacer replace = [](const Reference& reference) -> std::optional<Value> {
    if (reference.target != "Gone") return std::nullopt;
    if (reference.attribute.empty()) return "a${b}";
    return Yaml(reference.attribute == "Arn" ? "!Ref Param" : "!ImportValue v");
  };
  const Value before = Yaml(R"(
Resources:
  A: {DependsOn: [Gone, B], Properties: [!Ref Gone, !Sub "${Gone} ${Gone.Arn} ${Gone.Id} ${B}"]}
  B: {DependsOn: Gone})");
  const Value after = Yaml(R"(
Resources:
  A: {DependsOn: [B], Properties: ["a${b}", !Sub ["a${!b} ${Param} ${Value1} ${B}", {Value1: !ImportValue v}]]}
  B: {})");
  EXPECT_EQ(ToJson(ReplaceTemplateReferences(before, replace)), ToJson(after));
}

}  // namespace
}  // namespace sam
