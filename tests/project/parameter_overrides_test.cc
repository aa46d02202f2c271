#include "project/parameter_overrides.h"

#include <gmock/gmock.h>

#include <map>

#include "document/read.h"
#include "document/write.h"

namespace sam {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class Overrides : public testing::Test {
 protected:
  std::string Setting(const std::string& yaml) {
    return ToJson(OverridesFromSetting(ReadYaml("samconfig.yaml", yaml), read_, warnings_), {.sort_keys = true});
  }
  std::string Words(const std::vector<std::string>& words) {
    return ToJson(OverridesFromWords(words, read_, warnings_), {.sort_keys = true});
  }

  std::map<std::string, std::string> files_;
  Diagnostics warnings_;
  ParameterFileReader read_ = [this](const std::string& path, Span /*asked_at*/) {
    return ReadDocument(path, files_.at(path));
  };
};

TEST_F(Overrides, EverySpellingOfTheSamCli) {
  const std::pair<std::string, std::string> spellings[] = {
      {"A=1 B=x,y", R"({"A":"1","B":"x,y"})"},
      {"A=1   A=b=c", R"({"A":"b=c"})"},
      {"ParameterKey=A,ParameterValue=1 ParameterKey=B,ParameterValue='x y'", R"({"A":"1","B":"x y"})"},
      {R"(A="x y" B='x y' C=x\ y "D"="\"q\"")", R"({"A":"x y","B":"x y","C":"x y","D":"\"q\""})"},
      {R"(A="" B="C=1")", R"({"A":"","B":"C=1"})"},
      {"[A=1 B=2, [[A=3]], {C: 4}]", R"({"A":"3","B":"2","C":"4"})"},
      {"{L: [' x ', null, '', 2], N: null, T: true, F: 1.50, Q: '\"q\"'}",
       R"({"F":"1.5","L":"x,2","N":"","Q":"q","T":"True"})"},
      {"{A: yes, B: 010, C: 12:30, D: 0}", R"({"A":"yes","B":"10","C":"12:30","D":"0"})"},
      {"[]", "{}"},
      {"''", "{}"},
  };
  for (const auto& [yaml, expected] : spellings) EXPECT_EQ(Setting(yaml), expected) << yaml;
  EXPECT_EQ(Render(warnings_), "");
}

TEST_F(Overrides, WhatTheSamCliDropsIsDroppedWithAWarning) {
  const std::pair<std::string, std::string> spellings[] = {
      {"A=x hunter2", R"({"A":"x"})"},
      {"my_key=hunter2 A=1", R"({"A":"1"})"},
      {"B= A=1", R"({"A":"1"})"},
      {"B=hunter2 ParameterKey=A,ParameterValue=1", R"({"A":"1"})"},
  };
  for (const auto& [yaml, expected] : spellings) {
    warnings_.clear();
    EXPECT_EQ(Setting(yaml), expected) << yaml;
    EXPECT_THAT(Render(warnings_), AllOf(HasSubstr("samconfig.yaml:1:1: warning: "), Not(HasSubstr("hunter2"))));
  }
}

TEST_F(Overrides, EverySpellingOfTheAwsCli) {
  for (const std::string json :
       {R"(["A=x, y"])", R"([{"ParameterKey": "A", "ParameterValue": "x, y"}])", R"({"Parameters": {"A": "x, y"}})"}) {
    files_["p.json"] = json;
    EXPECT_EQ(Words({json}), R"({"A":"x, y"})");
    EXPECT_EQ(Words({"file://p.json"}), R"({"A":"x, y"})");
  }
  EXPECT_EQ(Words({"A=x y", "B=", "ParameterKey=C,ParameterValue=x y"}), R"({"A":"x y","B":"","C":"x y"})");
  EXPECT_EQ(Words({"A=1", "ParameterKey=A,UsePreviousValue=true"}), "{}");
  EXPECT_EQ(Words({"A=1", R"([{"ParameterKey": "A", "UsePreviousValue": true}])"}), "{}");
  EXPECT_EQ(Words({"[]"}), "{}");
}

TEST_F(Overrides, AFileIncludesOthersFromItsOwnFolder) {
  files_ = {{"env/prod.yaml", "A: first\n$include: [file://../base.yaml, file://more.yaml]\nC: last"},
            {"base.yaml", "{A: base, B: base, C: base}"},
            {"env/more.yaml", "- B=more"}};
  EXPECT_EQ(Setting("file://env/prod.yaml"), R"({"A":"base","B":"more","C":"last"})");
}

TEST_F(Overrides, AnEmptyFileMayBeAFailedExport) {
  files_ = {{"none.json", "[]"}, {"empty.json", ""}};
  EXPECT_EQ(Words({"file://none.json", "file://empty.json"}), "{}");
  ASSERT_EQ(warnings_.size(), 1);
  EXPECT_EQ(warnings_[0].message, "the parameter file `empty.json` is empty");
}

TEST_F(Overrides, BadInputSaysItsCause) {
  files_ = {{"a.yaml", "file://b.yaml"}, {"b.yaml", "$include: file://a.yaml"}, {"one.yaml", "A=1"}};
  std::string many;
  for (int count = 0; count <= 200; ++count) many += "- file://one.yaml\n";
  const std::pair<std::string, std::string> failures[] = {
      {"file://a.yaml", "a.yaml -> b.yaml -> a.yaml"},
      {many, "the limit of 200 times"},
      {"words", "is not `Name=value`"},
      {"[5]", "must be `Name=value`"},
      {"{A: {B: 1}}", "must be text"},
      {"[{ParameterKey: A}]", "needs a `ParameterValue`"},
  };
  for (const auto& failure : failures) {
    EXPECT_THAT([&] { Setting(failure.first); }, ThrowsMessage<InputError>(HasSubstr(failure.second)));
  }
}

}  // namespace
}  // namespace sam
