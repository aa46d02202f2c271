#pragma once

#include <string>
#include <string_view>

#include "document/read.h"
#include "document/text.h"
#include "transform/translate.h"

namespace sam {

// A small stack with most kinds of slot, spelled the way people spell them.
inline constexpr std::string_view kShop = R"(
Transform: AWS::Serverless-2016-10-31
Parameters:
  Root: {Type: String, Default: example.com}
  Stage: {Type: String, Default: live}
  Level: {Type: String, Default: info}
  Unused: {Type: String, Default: x}
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: !Ref Stage
      Domain:
        DomainName: !Sub api.${Root}
        CertificateArn: arn:certificate
        Route53: {HostedZoneName: !Sub "${Root}."}
  Shared:
    Type: AWS::Serverless::LayerVersion
    Properties: {ContentUri: s3://code/layer-1.zip}
  Orders:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: s3://code/orders-1.zip
      Handler: app.handler
      Runtime: python3.13
      AutoPublishAlias: current
      Layers: [!Ref Shared]
      Environment: {Variables: {LEVEL: !Ref Level}}
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get}}
Outputs:
  Target: {Value: !Sub "${Shop.DomainName} ${Orders.Version}"}
)";

// The template with one piece of text replaced, which must be in it.
inline std::string Edited(std::string_view text, std::string_view from, std::string_view to) {
  if (!Contains(text, from)) throw InputError({}, Concat("the template lacks `", from, "`"));
  return ReplaceAll(text, from, to);
}

inline Value Parsed(std::string_view text) { return ReadYaml("shop.yaml", std::string(text)); }

inline Stack Translated(std::string_view text, const TranslateOptions& options = {}) {
  Diagnostics warnings;
  return Translate(Parsed(text), options, warnings);
}

inline TranslateOptions Resolved(std::string_view parameters = "{}") {
  return {.environment = {.parameters = Parsed(parameters)}, .scheme = &ResolvedScheme()};
}

inline SlotIds IdsOf(const Stack& stack) {
  SlotIds ids;
  for (const Slot& slot : stack.slots) ids[slot.key] = slot.id;
  return ids;
}

// The ID of the first slot of a kind.
inline std::string IdOf(const Stack& stack, SlotKind kind) {
  for (const Slot& slot : stack.slots) {
    if (slot.kind == kind) return slot.id;
  }
  throw InputError({}, "the stack has no such slot");
}

}  // namespace sam
