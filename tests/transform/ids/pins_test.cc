#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/write.h"
#include "idgen/deployed_slots.h"
#include "tests/transform/ids/shop.h"
#include "transform/source_pins.h"

namespace sam {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

Pins PinAll(std::string_view text, const Environment& environment = {}) {
  return MakePins(Parsed(text), environment, IdsOf(Translated(text, {environment})));
}

TranslateOptions Pinned(Pins pins, TranslateOptions options = Resolved()) {
  options.pins = std::move(pins);
  return options;
}

std::string Respelled() { return Edited(Edited(kShop, "!Sub api.${Root}", "api.example.com"), "!Ref Stage", "live"); }

TEST(Pins, AdoptingTheResolvedSchemeChangesNoResource) {
  EXPECT_EQ(ToJson(Translated(kShop, Pinned(PinAll(kShop))).Resources()), ToJson(Translated(kShop).Resources()));
  EXPECT_NE(IdsOf(Translated(kShop, Resolved())), IdsOf(Translated(kShop)));
}

TEST(Pins, HoldThroughARespellingUnderEitherScheme) {
  const SlotIds deployed = IdsOf(Translated(kShop));
  EXPECT_NE(IdsOf(Translated(Respelled())), deployed);
  EXPECT_EQ(IdsOf(Translated(Respelled(), Pinned(PinAll(kShop), {}))), deployed);
  EXPECT_EQ(IdsOf(Translated(Respelled(), Pinned(PinAll(kShop)))), deployed);
}

TEST(Pins, LapseWhenTheIdentityOrTheContentChanges) {
  const TranslateOptions changed = Resolved("{Root: example.org, Level: debug}");
  Diagnostics warnings;
  const Stack stack = Translate(Parsed(kShop), Pinned(PinAll(kShop), changed), warnings);
  for (const SlotKind kind : {SlotKind::kDomain, SlotKind::kVersion}) {
    EXPECT_EQ(IdOf(stack, kind), IdOf(Translated(kShop, changed), kind));
  }
  EXPECT_EQ(IdOf(stack, SlotKind::kLayer), IdOf(Translated(kShop), SlotKind::kLayer));
  EXPECT_THAT(Render(warnings), HasSubstr("has lapsed, because it names something else now"));
}

TEST(Pins, OneFileServesSeveralEnvironments) {
  for (const bool named : {true, false}) {
    Environment prod;
    Environment test{.parameters = Parsed("Root: example.org")};
    if (named) {
      prod.stack_name = "prod";
      test.stack_name = "test";
    }
    Pins pins = PinAll(kShop, prod);
    MergePins(pins, PinAll(kShop, test));
    for (const Environment& environment : {prod, test}) {
      EXPECT_EQ(IdsOf(Translated(kShop, {environment, &ResolvedScheme(), pins})),
                IdsOf(Translated(kShop, {environment})));
    }
  }
}

TEST(Pins, ThoseOfAnotherStackDoNotApply) {
  Diagnostics warnings;
  const Stack stack = Translate(
      Parsed(kShop), {{.stack_name = "new"}, &ResolvedScheme(), PinAll(kShop, {.stack_name = "prod"})}, warnings);
  EXPECT_EQ(IdsOf(stack), IdsOf(Translated(kShop, Resolved())));
  EXPECT_THAT(Render(warnings), HasSubstr("none applies"));
}

TEST(Pins, RivalsAreNotGuessedBetween) {
  Pins pins = PinAll(kShop, {.stack_name = "prod"});
  MergePins(pins, PinAll(Edited(kShop, "!Sub api.${Root}", "!Join [., [api, !Ref Root]]"), {.stack_name = "test"}));
  EXPECT_THAT([&] { Translated(kShop, Pinned(pins)); }, ThrowsMessage<InputError>(HasSubstr("is pinned to both")));
}

TEST(Pins, KeepTwoRecordGroupsThatARespellingWouldMerge) {
  const std::string two = Edited(kShop, "Outputs:", R"(  Admin:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      Domain: {DomainName: admin.example.com, CertificateArn: arn, Route53: {HostedZoneName: example.com.}}
Outputs:)");
  const Stack deployed = Translated(two);
  const Stack stack = Translated(Edited(two, "!Sub \"${Root}.\"", "example.com."), Pinned(PinAll(two), {}));
  EXPECT_EQ(IdsOf(stack), IdsOf(deployed));
  for (const Slot& slot : stack.slots) {
    if (slot.kind != SlotKind::kRecordSetGroup) continue;
    EXPECT_EQ(ToJson(stack.Resources()[slot.id]["Properties"]["RecordSets"]),
              ToJson(deployed.Resources()[slot.id]["Properties"]["RecordSets"]));
  }
}

TEST(Pins, KeepAMappingAtTheRootWhereSamDroppedItsPath) {
  const std::string text = Edited(kShop, "        Route53:", "        BasePath: !Sub ${Stage}\n        Route53:");
  Diagnostics warnings;
  EXPECT_EQ(ToJson(Translate(Parsed(text), Pinned(PinAll(text)), warnings).Resources()),
            ToJson(Translated(text).Resources()));
  EXPECT_THAT(Render(warnings), HasSubstr("SAM drops this path"));
}

TEST(Pins, KeepTheIdOfARenamedResourceWhileItHasItsType) {
  const std::string text = "Resources: {Baskets: {Type: AWS::DynamoDB::Table}}\nOutputs: {Name: {Value: !Ref Baskets}}";
  const TranslateOptions options{.pins = MakePins(Parsed(text), {}, {{"Baskets", "Carts"}})};
  EXPECT_EQ(ToJson(Translated(text, options).document), ToJson(Parsed(Edited(text, "Baskets", "Carts"))));
  EXPECT_TRUE(Translated(Edited(text, "Table", "GlobalTable"), options).Resources().Has("Baskets"));
  EXPECT_THAT([&] { Translated(Edited(text, "{Baskets:", "{Carts: {Type: AWS::SNS::Topic}, Baskets:"), options); },
              ThrowsMessage<InputError>(HasSubstr("another resource has")));
}

TEST(Pins, FollowADomainToARenamedApi) {
  Diagnostics warnings;
  const Stack stack = Translate(Parsed(Edited(kShop, "Shop", "Store")), Pinned(PinAll(kShop)), warnings);
  for (const SlotKind kind : {SlotKind::kDomain, SlotKind::kRecordSetGroup}) {
    EXPECT_EQ(IdOf(stack, kind), IdOf(Translated(kShop), kind));
  }
  EXPECT_THAT(Render(warnings), HasSubstr("the template has no `Shop/Stage`"));
  EXPECT_THAT(Render(warnings), Not(HasSubstr("`Shop/Domain`")));
}

TEST(Pins, HoldForADefaultStageWhoseNameIsDeleted) {
  const std::string text = "Resources: {Web: {Type: AWS::Serverless::HttpApi, Properties: {StageName: !Sub $default}}}";
  EXPECT_EQ(IdOf(Translated(Edited(text, "StageName: !Sub $default", ""), Pinned(PinAll(text))), SlotKind::kHttpStage),
            "WebStage");
}

TEST(Pins, WarnWhenTheyHideASecretThatAwsWouldFollow) {
  const std::string text = Edited(Edited(kShop, "Default: x", "NoEcho: true, Default: a"), "s3://code/orders-1.zip",
                                  "{Bucket: code, Key: !Ref Unused}");
  Diagnostics warnings;
  Translate(Parsed(text), Pinned(PinAll(text), {}), warnings);
  EXPECT_THAT(Render(warnings), HasSubstr("`Orders/Version` depends on the `NoEcho` parameter `Unused`"));
}

TEST(Pins, FromSourceNeedTheSecretsThatAwsHashed) {
  const Value document = Parsed(Edited(kShop, "Default: example.com", "NoEcho: true"));
  Diagnostics warnings;
  EXPECT_THAT([&] { PinSourceTemplate(document, {}, warnings); },
              ThrowsMessage<InputError>(HasSubstr("`Shop/Domain` depends on `Root`, which has no value")));
  const std::string stored = Edited(kShop, "Root: {Type: String", "Root: {Type: 'AWS::SSM::Parameter::Value<String>'");
  PinSourceTemplate(Parsed(stored), {}, warnings);
  EXPECT_THAT(Render(warnings), HasSubstr("whose value is in Parameter Store"));
}

TEST(Pins, FromAProcessedTemplateNeedNoSecret) {
  const std::string text = Edited(kShop, "Default: example.com", "NoEcho: true");
  const Stack deployed = Translated(text, {{.parameters = Parsed("Root: hunter2.com")}});
  Diagnostics warnings;
  const Pins pins = PinProcessedTemplate(deployed.document, Translated(text), {}, warnings);
  EXPECT_EQ(IdsOf(Translated(text, Pinned(pins))), IdsOf(deployed));
  EXPECT_THAT(WritePins(pins), Not(HasSubstr("hunter2")));
}

TEST(Pins, HoldNoSecret) {
  const std::string text = Edited(kShop, "Default: example.com", "NoEcho: true");
  const Environment environment{.parameters = Parsed("Root: hunter2.com")};
  const Pins pins = PinAll(text, environment);
  EXPECT_THAT(WritePins(pins), Not(HasSubstr("hunter2")));
  EXPECT_EQ(IdsOf(Translated(text, {environment, &ResolvedScheme(), pins})), IdsOf(Translated(text, {environment})));
}

TEST(Pins, NeedTheValuesThatDecideWhetherTheyHold) {
  EXPECT_THAT([] { Translated(Edited(kShop, ", Default: example.com", ""), Pinned(PinAll(kShop), {})); },
              ThrowsMessage<InputError>(HasSubstr("depends on `Root`")));
}

TEST(Pins, ComeFromAProcessedTemplateAndALaterSource) {
  const Stack deployed = Translated(kShop);
  const std::string source = Edited(Respelled(), "orders-1", "orders-2");
  Diagnostics warnings;
  const Pins pins = PinProcessedTemplate(deployed.document, Translated(source), {}, warnings);
  EXPECT_EQ(WritePins(pins), WritePins(PinAll(kShop)));
  EXPECT_NE(IdOf(Translated(source, Pinned(pins)), SlotKind::kVersion), IdOf(deployed, SlotKind::kVersion));

  const Stack moved = Translated(Edited(kShop, "api.${Root}", "www.${Root}"));
  EXPECT_THAT(WritePins(PinProcessedTemplate(deployed.document, moved, {}, warnings)),
              Not(HasSubstr(IdOf(deployed, SlotKind::kDomain))));
}

TEST(PinsFile, IsTheSameInWhateverOrderThePinsCame) {
  const std::string bytes = WritePins(PinAll(kShop));
  const Pins pins = ReadPins("sam-ids.json", bytes);
  EXPECT_EQ(WritePins(Pins(pins.rbegin(), pins.rend())), bytes);
}

TEST(PinsFile, RefusesWhatItCannotRead) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"version": 2})", "upgrade sam-translate"},
      {"[]", "not a pins file"},
      {R"({"version": 1, "pins": [5]})", "expected a map"},
      {R"({"version": 1, "pins": [{"slot": "A", "id": "B"}]})", "lacks its `digest`"},
      {R"({"version": 1, "pins": [{"stak": "A"}]})", "no field `stak`"},
      {R"({"version": 1, "pins": [{"slot": "A", "id": "B-1", "digest": "0"}]})", "no logical ID"}};
  for (const auto& test : cases) {
    EXPECT_THAT([&] { ReadPins("sam-ids.json", test.first); }, ThrowsMessage<InputError>(HasSubstr(test.second)));
  }
}

TEST(Pins, StacksOfOneNameInTwoAccountsKeepTheirOwn) {
  Environment prod{.account_id = "111", .stack_name = "shop"};
  Environment dev = prod;
  dev.account_id = "222";
  dev.parameters = Parsed("{Root: example.org, Level: debug}");
  Pins pins = PinAll(kShop, prod);
  EXPECT_TRUE(MergePins(pins, PinAll(kShop, dev)).empty());
  pins = ReadPins("sam-ids.json", WritePins(pins));
  for (const Environment& environment : {prod, dev}) {
    EXPECT_EQ(IdsOf(Translated(kShop, {environment, &ResolvedScheme(), pins})),
              IdsOf(Translated(kShop, {environment})));
  }
  const std::string deployed = IdOf(Translated(kShop, {prod}), SlotKind::kVersion);
  prod.parameters = Parsed("Level: debug");
  EXPECT_NE(IdOf(Translated(kShop, {prod, &ResolvedScheme(), pins}), SlotKind::kVersion), deployed);
}

TEST(Pins, WarnWhenAnUnnamedStackMayKeepAnotherStacksVersion) {
  Pins pins = PinAll(kShop, {.stack_name = "prod"});
  MergePins(pins, PinAll(kShop, {.stack_name = "dev", .parameters = Parsed("Level: debug")}));
  TranslateOptions options = Pinned(pins, Resolved("Level: debug"));
  Diagnostics warnings;
  Translate(Parsed(kShop), options, warnings);
  EXPECT_THAT(Render(warnings), HasSubstr("`Orders/Version` takes this pin, but another stack has"));
  options.environment.stack_name = "dev";
  warnings.clear();
  Translate(Parsed(kShop), options, warnings);
  EXPECT_EQ(Render(warnings), "");
}

TEST(Pins, ALaterApiStaysInItsZonesGroupHoweverEitherIsEdited) {
  const std::string two = Edited(kShop, "Outputs:", R"(  Admin:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      Domain: {DomainName: admin.example.com, CertificateArn: arn, Route53: {HostedZoneName: !Sub '${Root}.'}}
Outputs:)");
  for (const std::string& text :
       {two, Edited(two, "!Sub '${Root}.'", "example.com."), Edited(two, "!Sub \"${Root}.\"", "other.org.")}) {
    EXPECT_EQ(IdsOf(Translated(text, Pinned(PinAll(kShop)))).at("Admin/RecordSetGroup"),
              IdOf(Translated(kShop), SlotKind::kRecordSetGroup));
  }
}

TEST(Pins, FollowAPathToItsNewPlaceInTheList) {
  const std::string text = Edited(kShop, "        Route53:", "        BasePath: [v1, v2]\n        Route53:");
  const Pins pins = MakePins(Parsed(text), {}, {{"Shop/BasePathMapping/0", "One"}, {"Shop/BasePathMapping/1", "Two"}});
  Diagnostics warnings;
  const Stack stack = Translate(Parsed(Edited(text, "[v1, v2]", "[v0, v2, v1]")), Pinned(pins), warnings);
  EXPECT_EQ(stack.Resources()["One"]["Properties"]["BasePath"].Text(), "v1");
  EXPECT_EQ(stack.Resources()["Two"]["Properties"]["BasePath"].Text(), "v2");
  EXPECT_EQ(Render(warnings), "");
}

TEST(Pins, AreNotSaidToLapseBeforeTheCodeIsPackaged) {
  Diagnostics warnings;
  Translate(Parsed(Edited(kShop, "code/layer-1", Concat(kPlaceholderHost, "/0a"))), Pinned(PinAll(kShop)), warnings);
  EXPECT_THAT(Render(warnings), Not(HasSubstr("lapsed")));
}

}  // namespace
}  // namespace sam
