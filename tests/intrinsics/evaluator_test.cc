#include "intrinsics/evaluator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/read.h"
#include "document/text.h"
#include "document/write.h"
#include "intrinsics/functions.h"
#include "intrinsics/parameters.h"

namespace sam {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

Value Yaml(std::string text) { return ReadYaml("test.yaml", std::move(text)); }

Value Template() {
  return Yaml(R"(
Parameters:
  Env: {Type: String, Default: prod}
  Count: {Type: Number, Default: 0}
  Zones: {Type: CommaDelimitedList, Default: "a, b"}
  Open: {Type: String}
  Token: {Type: String, NoEcho: true, Default: hunter2}
  Image: {Type: "AWS::SSM::Parameter::Value<String>", Default: /image}
Mappings:
  Sizes: {prod: {Memory: 512, Debug: false}, dev: {Memory: 128}}
Conditions:
  Prod: !Equals [!Ref Env, prod]
  Dev: !Not [Condition: Prod]
  Maybe: !Equals [!Ref Open, x]
  Alike: !Equals [x, !Sub "${Open}"]
  Unlike: !Not [Condition: Maybe]
  Never: !And [Condition: Maybe, Condition: Dev]
  Always: !Or [Condition: Maybe, Condition: Prod]
  Loop: !Not [Condition: Loop]
)");
}

Value Evaluated(std::string text) { return Evaluator(Template(), {}).Evaluate(Yaml(std::move(text))); }

TEST(Evaluator, ComputesEveryFunction) {
  const std::pair<const char*, const char*> cases[] = {
      {"!Ref Count", R"("0")"},
      {"!Ref Zones", R"(["a","b"])"},
      {"!Sub '${Env}.${AWS::URLSuffix}/${!Env}'", R"("prod.amazonaws.com/${Env}")"},
      {"!Sub ['${Env}${N}', {Env: own, N: 5}]", R"("own5")"},
      {"!Join ['-', !Ref Zones]", R"("a-b")"},
      {"!Select ['1', !Split [',', 'x,,y']]", R"("")"},
      {"!FindInMap [Sizes, !Ref Env, Debug]", "false"},
      {"!FindInMap [Sizes, dev, Debug, DefaultValue: 0]", "0"},
      {"[!If [Dev, a, !Ref 'AWS::NoValue'], {k: !Ref 'AWS::NoValue', zero: 0}]", R"([{"zero":0}])"},
      {"[!Base64 a, !Base64 ab, !Base64 abc]", R"(["YQ==","YWI=","YWJj"])"},
      {"!Cidr [10.0.0.0/16, 3, 7]", R"(["10.0.0.0/25","10.0.0.128/25","10.0.1.0/25"])"},
      {"!Cidr ['2001:db8::/56', 2, 64]", R"(["2001:db8::/64","2001:db8:0:1::/64"])"},
      {"Fn::Length: !Ref Zones", "2"},
      {"Fn::ToJsonString: {a: 1, b: !Ref Env}", R"("{\"a\":1,\"b\":\"prod\"}")"},
      {"!Ref AWS::NoValue", "null"}};
  for (const auto& [text, json] : cases) EXPECT_EQ(ToJson(Evaluated(text)), json) << text;
}

TEST(Evaluator, GivesEqualUnknownsOneSpelling) {
  const std::pair<const char*, const char*> cases[] = {
      {"!Sub '${Open}'", "!Ref Open"},
      {"!GetAtt Db.Endpoint.Port", "!GetAtt [Db, Endpoint, Port]"},
      {"!Join [., [api, !Ref Env, !GetAtt Q.Arn]]", "!Sub 'api.prod.${Q.Arn}'"},
      {"!Join ['', [a, !Sub ['${X}b', {X: !ImportValue v}]]]", "!Sub ['a${Y}b', {Y: !ImportValue v}]"},
      {"!Join ['', ['$', '{x}', !Ref Open]]", "!Sub '${!x}${Open}'"},
      {"!If [Maybe, a, b]", "!If [Alike, a, b]"},
      {"!If [Maybe, a, b]", "!If [Unlike, b, a]"},
      {"!If [Maybe, a, a]", "a"},
      {"!GetAZs ''", "!GetAZs {Ref: 'AWS::Region'}"}};
  for (const auto& [one, other] : cases) EXPECT_EQ(ToJson(Evaluated(one)), ToJson(Evaluated(other))) << one;
}

TEST(Evaluator, AnUnknownLookupShowsTheRowsThatItMayChoose) {
  EXPECT_EQ(ToJson(Evaluated("!FindInMap [Sizes, !Ref Open, Debug]")),
            R"({"Fn::FindInMap":[{"prod":{"Debug":"false"}},{"Ref":"Open"},"Debug"]})");
}

TEST(Evaluator, ConditionsHaveThreeValues) {
  Evaluator evaluator(Template(), {});
  EXPECT_EQ(evaluator.Condition("Prod"), Truth::kTrue);
  EXPECT_EQ(evaluator.Condition("Maybe"), Truth::kUnknown);
  EXPECT_EQ(evaluator.Condition("Never"), Truth::kFalse);
  EXPECT_EQ(evaluator.Condition("Always"), Truth::kTrue);
  EXPECT_THAT(evaluator.problems(), IsEmpty());
  EXPECT_EQ(evaluator.Condition("Loop"), Truth::kUnknown);
  EXPECT_THAT(evaluator.problems().at(0).message, HasSubstr("depends on itself"));
}

TEST(Evaluator, ReportsWhatAResultRestsOn) {
  Evaluator evaluator(Template(), {});
  evaluator.Condition("Dev");
  Dependencies used;
  const Value value = Yaml("[!If [Dev, !Ref Token, !FindInMap [Sizes, dev, Memory]], !Sub '${Open}${Q.Arn}']");
  EXPECT_EQ(evaluator.Evaluate(value, &used)[0].span(), value[0].span());
  EXPECT_THAT(used.parameters, ElementsAre("Env", "Open"));
  EXPECT_THAT(used.conditions, ElementsAre("Dev", "Prod"));
  EXPECT_THAT(used.mappings, ElementsAre("Sizes"));
  EXPECT_THAT(used.resources, ElementsAre("Q"));
  EXPECT_THAT(used.missing, ElementsAre("Open"));
  EXPECT_FALSE(used.secret);
}

TEST(Evaluator, FlagsOrHidesSecrets) {
  Dependencies used;
  EXPECT_EQ(Evaluator(Template(), {}).Evaluate(Ref("Token"), &used), Value("hunter2"));
  EXPECT_TRUE(used.secret);
  EXPECT_EQ(Evaluator(Template(), {}, {.hide_secrets = true}).Evaluate(Ref("Token")), Ref("Token"));
  EXPECT_EQ(ToJson(Evaluated("!Ref Image")), R"({"Fn::SsmValue":"/image"})");
  EXPECT_THAT(SecretValues(Template(), {.parameters = Yaml("Token: given")}), ElementsAre("given", "hunter2"));
}

TEST(Evaluator, AsksTheCallerAboutResources) {
  const ResourceLookup lookup = [](const std::string& id, const std::string& attribute) {
    return id == "Known" ? std::optional<Value>("<" + attribute + ">") : std::nullopt;
  };
  EXPECT_EQ(Evaluator(Template(), {}, {lookup}).Evaluate(Sub("${Known}${Known.Arn}${Other}")), Sub("<><Arn>${Other}"));
}

TEST(Evaluator, ABadCallStaysUnknownAndIsListed) {
  for (const char* text : {"!FindInMap [Sizes, test, Memory]", "!Select [2, [a]]", "!Join [a]", "!Split ['', a]",
                           "!If [Prod]", "!Sub [[a]]", "!GetAtt []", "!Cidr [10.0.0.0/24, 3, 7]", "!If [None, a, b]"}) {
    Evaluator evaluator(Template(), {});
    EXPECT_FALSE(IsKnown(evaluator.Evaluate(Yaml(text)))) << text;
    EXPECT_EQ(evaluator.problems().size(), 1U) << text;
  }
}

TEST(Evaluator, DecidesALongChainOfSharedConditions) {
  constexpr int kLength = 5000;
  Value document = Template();
  Value& conditions = document.Edit("Conditions");
  conditions.Set("C0", ConditionRef("Maybe"));
  for (int i = 1; i <= kLength; ++i) {
    const Value previous = ConditionRef(Concat("C", i - 1));
    const Value negated = Value::Map({{"Fn::Not", Value::List({previous})}});
    conditions.Set(Concat("C", i), Value::Map({{"Fn::Or", Value::List({previous, negated})}}));
  }
  Dependencies used;
  EXPECT_EQ(Evaluator(document, {}).Condition(Concat("C", kLength), &used), Truth::kUnknown);
  EXPECT_THAT(used.missing, ElementsAre("Open"));
}

TEST(Evaluator, StopsManyValuesAtTheEndOfALongChain) {
  Value document = Template();
  document.Edit("Conditions").Set("C0", ConditionRef("Prod"));
  for (int i = 1; i <= 1000; ++i) document.Edit("Conditions").Set(Concat("C", i), ConditionRef(Concat("C", i - 1)));
  Evaluator evaluator(document, {.parameters = Value::Map({{"Open", std::string(size_t{1} << 20, 'x')}})});
  // Most of the budget goes on text, which is quicker to spend.
  evaluator.Evaluate(Value::ListOf(std::vector<Value>(254, Ref("Open"))));
  const auto trace = [&] {
    for (int i = 0; i < 10; ++i) {
      Dependencies used;
      evaluator.Evaluate(If("C1000", "a", "b"), &used);
    }
  };
  EXPECT_THAT(trace, ThrowsMessage<InputError>(HasSubstr("chains of conditions")));
}

TEST(Evaluator, StopsTextThatKeepsDoubling) {
  Value value = "sixteen letters.";
  for (int i = 0; i < 40; ++i) value = Sub("${A}${A}", Value::Map({{"A", value}}));
  EXPECT_THAT([&] { Evaluator({}, {}).Evaluate(value); }, ThrowsMessage<InputError>(HasSubstr("limit of 4 MiB")));
}

TEST(Evaluator, StopsWhenAllResultsTogetherGrowTooLarge) {
  const Environment environment{.parameters = Value::Map({{"Open", std::string(size_t{1} << 20, 'x')}})};
  const Value many = Value::ListOf(std::vector<Value>(300, Ref("Open")));
  EXPECT_THAT([&] { Evaluator(Template(), environment).Evaluate(many); },
              ThrowsMessage<InputError>(HasSubstr("limit of 256 MiB")));
}

TEST(Evaluator, StopsALookupThatNeverEnds) {
  Evaluator* self = nullptr;
  Evaluator evaluator({}, {}, {[&](const std::string& id, const std::string&) { return self->Evaluate(Ref(id)); }});
  self = &evaluator;
  EXPECT_THAT([&] { evaluator.Evaluate(Ref("A")); }, ThrowsMessage<InputError>(HasSubstr("limit of 1000 levels")));
}

}  // namespace
}  // namespace sam
