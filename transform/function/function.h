#pragma once

#include "transform/expansion.h"
#include "transform/types.h"

namespace sam {

inline constexpr std::string_view kLambdaFunctionType = "AWS::Lambda::Function";

inline constexpr Referable kFunctionReferables[] = {{"Alias", "AWS::Lambda::Alias"},
                                                    {"Version", "AWS::Lambda::Version"},
                                                    {"DestinationTopic", "AWS::SNS::Topic"},
                                                    {"DestinationQueue", "AWS::SQS::Queue"}};

// AWS::Serverless::Function.
void ExpandFunction(Expansion& out);
void FinishFunctions(Context& context);

}  // namespace sam
