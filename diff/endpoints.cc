#include "diff/endpoints.h"

namespace sam::diff {
namespace {

constexpr Endpoint kEndpoints[] = {
    {"AWS::ApiGateway::ApiKey", "key"},
    {"AWS::ApiGateway::BasePathMapping", "URL", "DomainName", true},
    {"AWS::ApiGateway::BasePathMappingV2", "URL", "DomainNameArn", true},
    {"AWS::ApiGateway::DomainName", "host name", "", true},
    {"AWS::ApiGateway::DomainNameV2", "host name", "", true},
    {"AWS::ApiGateway::RestApi", "URL"},
    {"AWS::ApiGateway::Stage", "URL", "RestApiId"},
    {"AWS::ApiGatewayV2::Api", "URL"},
    {"AWS::ApiGatewayV2::ApiMapping", "URL", "DomainName", true},
    {"AWS::ApiGatewayV2::DomainName", "host name", "", true},
    {"AWS::ApiGatewayV2::Stage", "URL", "ApiId"},
    {"AWS::AppRunner::Service", "URL"},
    {"AWS::AppSync::Api", "URL"},
    {"AWS::AppSync::ApiKey", "key", "ApiId"},
    {"AWS::AppSync::GraphQLApi", "URL"},
    {"AWS::CloudFront::Distribution", "URL"},
    {"AWS::Cognito::UserPoolClient", "client ID", "UserPoolId"},
    {"AWS::EC2::EIP", "IP address"},
    {"AWS::ElasticLoadBalancingV2::LoadBalancer", "host name"},
    {"AWS::GlobalAccelerator::Accelerator", "IP addresses"},
    {"AWS::Lambda::Url", "URL"},
};

}  // namespace

const Endpoint* FindEndpoint(std::string_view type) {
  for (const Endpoint& endpoint : kEndpoints) {
    if (endpoint.type == type) return &endpoint;
  }
  return nullptr;
}

}  // namespace sam::diff
