#include "transform/function/url.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/expect.h"

namespace sam {
namespace {

constexpr Property kCorsProperties[] = {{"AllowCredentials", kBool}, {"AllowHeaders", kList},  {"AllowMethods", kList},
                                        {"AllowOrigins", kList},     {"ExposeHeaders", kList}, {"MaxAge", kInteger}};

void CheckCors(const Value& cors) {
  constexpr std::string_view kPath = "FunctionUrlConfig.Cors";
  if (!cors.Truthy() || IsIntrinsic(cors)) return;
  Value literals = Expect(cors, kMap, kPath);
  for (Entry& setting : literals.EditEntries()) {
    if (IsIntrinsic(Required(cors, setting.key, kPath))) setting.value = Value();
  }
  CheckProperties(literals, kCorsProperties, kPath);
}

}  // namespace

void AddFunctionUrl(const InvokeTarget& target, Expansion& out) {
  const Value& config = out.owner["FunctionUrlConfig"];
  if (!config.Truthy()) return;
  if (!IsIntrinsic(config) && !IsIntrinsic(config["AuthType"])) {
    ExpectOneOf(Required(config, "AuthType", "FunctionUrlConfig"), {"AWS_IAM", "NONE"}, "FunctionUrlConfig.AuthType");
  }
  CheckCors(config["Cors"]);
  const std::string& id = out.owner.id;
  const Span span = out.owner.properties.KeySpan("FunctionUrlConfig");
  out.Add(id + "Url", "AWS::Lambda::Url", span)
      .Set("TargetFunctionArn", target.Name())
      .PassThrough(config, {"AuthType", "InvokeMode"})
      .PassThroughTruthy(config, {"Cors"});
  if (!config["AuthType"].Is("NONE")) return;
  AddPermission(id + "UrlPublicPermissions", target.Name(), "*", span, out)
      .Set("Action", "lambda:InvokeFunctionUrl")
      .Set("FunctionUrlAuthType", config["AuthType"]);
  AddPermission(id + "URLInvokeAllowPublicAccess", target.Name(), "*", span, out).Set("InvokedViaFunctionUrl", true);
}

}  // namespace sam
