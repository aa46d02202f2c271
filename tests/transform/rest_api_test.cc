#include <gtest/gtest.h>

#include "document/read.h"
#include "document/text.h"
#include "document/write.h"
#include "transform/transform.h"

namespace sam {
namespace {

Stack Transformed(const std::string& yaml) {
  Diagnostics warnings;
  return Transform(ReadYaml("t.yaml", yaml), {}, warnings);
}

std::string FunctionWith(std::string_view events) {
  return Concat("  HelloWorldFunction:\n    Type: AWS::Serverless::Function\n",
                "    Properties: {InlineCode: x, Handler: h, Runtime: r, Events: {", events, "}}\n");
}

TEST(RestApi, NamesTheDeploymentAsAwsDoes) {
  const Stack stack =
      Transformed("Resources:\n" + FunctionWith("Get: {Type: Api, Properties: {Path: /hello, Method: get}}"));
  EXPECT_TRUE(stack.Resources().Has("ServerlessRestApiDeployment47fc2d5f9d"));
  EXPECT_EQ(FormatSpan(stack.SpanOf("ServerlessRestApi")), "t.yaml:4:66");
}

TEST(RestApi, GivesOnePreflightToPathsThatDifferInATrailingSlash) {
  const Stack stack = Transformed("Globals: {Api: {Cors: \"'*'\"}}\nResources:\n" +
                                  FunctionWith("A: {Type: Api, Properties: {Path: /a, Method: get}}, "
                                               "B: {Type: Api, Properties: {Path: /a/, Method: put}}, "
                                               "C: {Type: Api, Properties: {Path: /, Method: put}}"));
  const Value& paths = stack.Resources()["ServerlessRestApi"]["Properties"]["Body"]["paths"];
  EXPECT_NE(paths["/a"].Has("options"), paths["/a/"].Has("options"));
  EXPECT_TRUE(paths["/"].Has("options"));
}

TEST(RestApi, RecordsWhatWasWrittenAndWhatWasHashed) {
  const Stack stack = Transformed(R"(Parameters: {Zone: {Type: String, Default: example.com}}
Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: prod
      Domain:
        DomainName: !Sub api.${Zone}
        CertificateArn: arn
)");
  const Slot* slot = stack.SlotOf(stack.Resources()["ApiBasePathMapping"]["Properties"]["DomainName"]["Ref"].Text());
  ASSERT_NE(slot, nullptr);
  EXPECT_EQ(slot->key, "Api/Domain");
  EXPECT_EQ(ToJson(slot->inputs), R"({"DomainName":{"Fn::Sub":"api.${Zone}"}})");
  EXPECT_EQ(slot->preimage, R"({"Fn::Sub":"api.example.com"})");
  EXPECT_EQ(FormatSpan(slot->inputs["DomainName"].span()), "t.yaml:8:21");
}

}  // namespace
}  // namespace sam
