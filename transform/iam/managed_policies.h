#pragma once

#include <string>
#include <string_view>

namespace sam {

// The ARN of one of AWS's own policies, from its path and name: "service-role/AWSLambdaBasicExecutionRole".
std::string AwsPolicyArn(std::string_view partition, std::string_view path_and_name);

// The ARN of the AWS managed policy with this bare name; empty when the partition is not known to have one.
std::string FindManagedPolicy(std::string_view partition, std::string_view name);

// The name of the policy that lets a service send traces.
std::string_view TracingPolicyName(std::string_view partition);

}  // namespace sam
