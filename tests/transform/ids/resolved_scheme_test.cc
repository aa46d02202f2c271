#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/write.h"
#include "intrinsics/references.h"
#include "tests/transform/ids/shop.h"

namespace sam {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string VersionId(std::string_view text, const TranslateOptions& options = Resolved()) {
  return IdOf(Translated(text, options), SlotKind::kVersion);
}

// Users have these deployed. If this test fails, the code is wrong.
TEST(ResolvedScheme, GivesTheIdsThatItAlwaysGave) {
  const Stack stack = Translated(kShop, Resolved());
  EXPECT_EQ(IdOf(stack, SlotKind::kDomain), "@1");
  EXPECT_EQ(IdOf(stack, SlotKind::kRecordSetGroup), "@2");
  EXPECT_EQ(IdOf(stack, SlotKind::kRestStage), "ShopliveStage");
  EXPECT_EQ(IdOf(stack, SlotKind::kDeployment), "@3");
  EXPECT_EQ(IdOf(stack, SlotKind::kVersion), "@4");
  EXPECT_EQ(IdOf(stack, SlotKind::kLayer), "@5");
}

TEST(ResolvedScheme, LeavesNoReferenceDangling) {
  const Stack stack = Translated(kShop, Resolved());
  for (const Reference& reference : FindTemplateReferences(stack.document)) {
    EXPECT_TRUE(stack.Resources().Has(reference.target) || stack.document["Parameters"].Has(reference.target) ||
                reference.target.starts_with("AWS::"))
        << reference.target;
  }
  for (const Slot& slot : stack.slots) EXPECT_NE(stack.OriginOf(slot.id), nullptr) << slot.id;
}

TEST(ResolvedScheme, TheDescriptionFollowsTheDeploymentId) {
  const Stack stack = Translated(kShop, Resolved());
  const std::string id = IdOf(stack, SlotKind::kDeployment);
  EXPECT_THAT(stack.Resources()[id]["Properties"]["Description"].Text(), HasSubstr(" " + id.substr(id.size() - 10)));
}

TEST(ResolvedScheme, RefusesOtherValuesOfTheParametersThatItUsed) {
  const Value rules = Translated(kShop, Resolved("Level: debug")).document["Rules"];
  std::vector<std::string> asserted;
  for (const Value& assertion : rules["TranslatedValues"]["Assertions"].Items()) {
    const Value& operands = assertion["Assert"]["Fn::Equals"];
    asserted.push_back(operands[0]["Ref"].Text() + "=" + operands[1].Text());
  }
  EXPECT_THAT(asserted, ::testing::ElementsAre("AWS::Region=us-east-1", "Level=debug", "Root=example.com", "Stage=live"));
  EXPECT_FALSE(Translated(kShop).document.Has("Rules"));
}

TEST(ResolvedScheme, NamesAMissingValue) {
  EXPECT_THAT([] { Translated(Edited(kShop, ", Default: info", ""), Resolved()); },
              ThrowsMessage<InputError>(HasSubstr("depends on `Level`, which has no value")));
  EXPECT_THAT([] { Translated(Edited(kShop, "api.${Root}", "${AWS::StackName}.${Root}"), Resolved()); },
              ThrowsMessage<InputError>(HasSubstr("`AWS::StackName`")));
}

TEST(ResolvedScheme, ASecretFeedsNoHashAndStaysOutOfTheOutput) {
  const std::string text = Edited(Edited(kShop, "Default: info", "NoEcho: true"), "s3://code/orders-1.zip",
                                  "{Bucket: code, Key: !Ref Level}");
  Diagnostics warnings;
  const Stack stack = Translate(Parsed(text), Resolved("Level: hunter2"), warnings);
  EXPECT_EQ(IdsOf(stack), IdsOf(Translated(text, Resolved("Level: other"))));
  EXPECT_THAT(ToJson(stack.document), Not(HasSubstr("hunter2")));
  EXPECT_THAT(Render(warnings), HasSubstr("depends on the `NoEcho` parameter `Level`"));
}

TEST(ResolvedScheme, AVersionFollowsALayerAndAReplacedResource) {
  EXPECT_NE(VersionId(Edited(kShop, "layer-1", "layer-2")), VersionId(kShop));
  const std::string text = Edited(Edited(kShop, "!Ref Level", "!GetAtt Jobs.Arn"), "Outputs:",
                                  "  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: a, DelaySeconds: 1}}\nOutputs:");
  EXPECT_NE(VersionId(Edited(text, "QueueName: a", "QueueName: b")), VersionId(text));
  EXPECT_EQ(VersionId(Edited(text, "DelaySeconds: 1", "DelaySeconds: 2")), VersionId(text));
}

TEST(ResolvedScheme, AVersionIgnoresADefaultWrittenOutAndTheAccount) {
  EXPECT_EQ(VersionId(Edited(kShop, "      Handler:", "      Timeout: 3\n      Handler:")), VersionId(kShop));
  const std::string text = Edited(kShop, "!Ref Level", "!Ref AWS::AccountId");
  TranslateOptions with_account = Resolved();
  with_account.environment.account_id = "123456789012";
  EXPECT_EQ(VersionId(text, with_account), VersionId(text));
}

TEST(ResolvedScheme, ADeploymentFollowsAReplacedFunctionAndTheClock) {
  const auto id = [](std::string_view text, int64_t now = 0) {
    TranslateOptions options = Resolved();
    options.environment.now = now;
    return IdOf(Translated(text, options), SlotKind::kDeployment);
  };
  EXPECT_NE(id(Edited(kShop, "      Handler:", "      FunctionName: !Sub fn-${Stage}\n      Handler:")), id(kShop));
  EXPECT_EQ(id(Edited(kShop, "orders-1", "orders-2"), 1), id(kShop));
  const std::string always = Edited(kShop, "      Domain:", "      AlwaysDeploy: true\n      Domain:");
  EXPECT_NE(id(always, 1), id(always, 2));
}

TEST(ResolvedScheme, KeepsABasePathThatAFunctionGives) {
  const Stack stack = Translated(Edited(kShop, "        Route53:", "        BasePath: !Sub ${Stage}\n        Route53:"), Resolved());
  EXPECT_EQ(stack.Resources()["ShopliveBasePathMapping"]["Properties"]["BasePath"], Value("live"));
}

TEST(ResolvedScheme, EqualZonesShareOneRecordGroup) {
  const Stack stack = Translated(Edited(kShop, "Outputs:", R"(  Admin:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      Domain: {DomainName: admin.example.com, CertificateArn: arn, Route53: {HostedZoneName: example.com.}}
Outputs:)"), Resolved());
  EXPECT_EQ(stack.Resources()[IdOf(stack, SlotKind::kRecordSetGroup)]["Properties"]["RecordSets"].size(), 2U);
}

TEST(ResolvedScheme, RefusesAnIdThatIsTaken) {
  EXPECT_THAT([] { Translated(Edited(kShop, "Outputs:", "  ShopliveStage: {Type: AWS::SNS::Topic}\nOutputs:"), Resolved()); },
              ThrowsMessage<InputError>(HasSubstr("`ShopliveStage`, which another resource has")));
}

class ByOwner final : public IdScheme {
 public:
  Naming Name(const Stack& stack, const Environment& /*environment*/, Diagnostics& /*warnings*/) const override {
    Naming naming;
    for (const Slot& slot : stack.slots) {
      if (slot.kind == SlotKind::kDomain) naming.ids[slot.key] = slot.owner + "Domain";
    }
    return naming;
  }
};

TEST(IdScheme, CanBeSuppliedByTheCaller) {
  const ByOwner scheme;
  const Stack stack = Translated(kShop, {.scheme = &scheme});
  EXPECT_EQ(stack.Resources()["ShopBasePathMapping"]["Properties"]["DomainName"]["Ref"], Value("ShopDomain"));
  EXPECT_THAT(stack.Resources()["ShopDomain"]["Type"].Text(), EndsWith("::DomainName"));
}

}  // namespace
}  // namespace sam
