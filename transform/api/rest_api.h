#pragma once

#include "transform/types.h"

namespace sam {

inline constexpr Referable kRestApiReferables[] = {
    {"ApiKey", "AWS::ApiGateway::ApiKey"},
    {"Deployment", "AWS::ApiGateway::Deployment"},
    {"DomainName", "AWS::ApiGateway::DomainName"},
    {"DomainNameV2", "AWS::ApiGateway::DomainNameV2"},
    {"Stage", "AWS::ApiGateway::Stage"},
    {"UsagePlan", "AWS::ApiGateway::UsagePlan"},
    {"UsagePlanKey", "AWS::ApiGateway::UsagePlanKey"},
};

void ExpandRestApi(Expansion& out);

}  // namespace sam
