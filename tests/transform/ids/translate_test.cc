#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/write.h"
#include "tests/transform/ids/shop.h"

namespace sam {
namespace {

using ::testing::HasSubstr;

std::string WithMacros(std::string_view macros) { return Edited(kShop, "AWS::Serverless-2016-10-31", macros); }

std::string Warnings(std::string_view text) {
  Diagnostics warnings;
  Translate(Parsed(text), {}, warnings);
  return Render(warnings);
}

TEST(Translate, LanguageExtensionsGiveTheIdsOfTheLiteralTemplate) {
  std::string literal =
      Edited(Edited(kShop, "!Sub api.${Root}", "api.example.com"), "!Sub \"${Root}.\"", "example.com.");
  literal = Edited(Edited(literal, "!Ref Stage", "live"), "!Ref Level", "info");
  const Stack stack = Translated(WithMacros("[AWS::LanguageExtensions, AWS::Serverless-2016-10-31]"));
  EXPECT_EQ(IdsOf(stack), IdsOf(Translated(literal)));
  EXPECT_FALSE(stack.document.Has("Transform"));
}

TEST(Translate, SaysWhenAnIdRestsOnUnconfirmedBehaviour) {
  const std::string text = WithMacros("[AWS::LanguageExtensions, AWS::Serverless-2016-10-31]");
  EXPECT_EQ(Warnings(text), "");
  EXPECT_THAT(Warnings(Edited(text, "api.${Root}", "${Other}.${Root}")), HasSubstr("may get another ID on AWS"));
  EXPECT_THAT(Warnings(Edited(text, "Default: info", "NoEcho: true")), HasSubstr("`OrdersVersion"));
}

TEST(Translate, OtherMacrosStay) {
  const std::string text = WithMacros("[AWS::Serverless-2016-10-31, Tagger]");
  EXPECT_EQ(ToJson(Translated(text).document["Transform"]), R"(["Tagger"])");
  EXPECT_THAT(Warnings(text), HasSubstr("the macro `Tagger` was not run"));
}

TEST(Translate, AProcessedTemplatePassesThrough) {
  const std::string processed = ToJson(Translated(kShop).document);
  EXPECT_EQ(ToJson(Translated(processed).document), processed);
  EXPECT_EQ(ToJson(Translated(processed, Resolved()).document), processed);
}

TEST(Translate, WarnsPastCloudFormationsLimits) {
  std::string text = "Resources:\n";
  for (int i = 0; i < 500; ++i) text += Concat("  T", i, ": {Type: AWS::SNS::Topic}\n");
  EXPECT_EQ(Warnings(text), "");
  EXPECT_THAT(Warnings(text + "  More: {Type: AWS::SNS::Topic}\n"), HasSubstr("has 501 resources"));
  EXPECT_THAT(Warnings(text + "Description: " + std::string(1'000'000, 'x')), HasSubstr("takes 1 MB"));
}

TEST(Translate, WarnsOfAListThatSamTakesAsOneText) {
  const std::string text =
      Edited(kShop, "Unused: {Type: String, Default: x}", "Items: {Type: CommaDelimitedList, Default: 'a,b'}");
  EXPECT_THAT(Warnings(Edited(text, "        Route53:", "        BasePath: !Ref Items\n        Route53:")),
              HasSubstr("the list `Items`"));
  EXPECT_THAT(Warnings(Edited(text, "      Domain:", "      BinaryMediaTypes: !Ref Items\n      Domain:")),
              HasSubstr("the list `Items`"));
  EXPECT_EQ(Warnings(Edited(text, "      Handler:",
                            "      VpcConfig: {SubnetIds: !Ref Items, SecurityGroupIds: [a]}\n      Handler:")),
            "");
}

TEST(Translate, WarnsOfAnExtensionFunctionThatStays) {
  const std::string globals = "Globals: {Function: {Timeout: {'Fn::Length': [a]}}}";
  EXPECT_THAT(Warnings(Concat(kShop, globals)), HasSubstr("list AWS::LanguageExtensions first"));
  EXPECT_THAT(Warnings(WithMacros("[AWS::LanguageExtensions, AWS::Serverless-2016-10-31]") + globals),
              HasSubstr("skips `Globals`"));
}

TEST(Translate, WarnsOfMistakesThatAwsTakesInSilence) {
  const std::string_view cases[][3] = {
      {"      Events:\n        List", "    Events:\n        List", "SAM ignores `Events` beside `Type`"},
      {"  Shared:\n", "  Shared:\n    Conditon: A\n", "did you mean `Condition`?"},
      {"Outputs:\n  Target", "  Outputs:\n    Target", "this section is inside `Resources`"},
      {"Outputs:", "  a-b: {Type: AWS::SNS::Topic}\nOutputs:", "only letters and digits"},
      {"      Handler:", "      Role: arn\n      Policies: [A]\n      Handler:",
       "ignores `Policies` when `Role` is set"},
      {"      Handler:", "      Policies: [SQSPollerPolicy]\n      Handler:", "is a policy template"},
      {"2016-10-31", "2016-10-30", "did you mean `AWS::Serverless-2016-10-31`?"}};
  for (const auto& [from, to, warning] : cases) EXPECT_THAT(Warnings(Edited(kShop, from, to)), HasSubstr(warning));
}

TEST(Translate, WarnsOfAParameterStoreKeyThatSamWritesIn) {
  const std::string stored = "{Type: 'AWS::SSM::Parameter::Value<String>'";
  const std::string text = Edited(kShop, "Root: {Type: String", "Root: " + stored);
  EXPECT_THAT(Warnings(text), HasSubstr("the Parameter Store key of `Root` is written in"));
  EXPECT_EQ(Warnings(Edited(kShop, "Level: {Type: String", "Level: " + stored)), "");
}

}  // namespace
}  // namespace sam
