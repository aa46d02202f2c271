#pragma once

#include <cstddef>

namespace sam {

// One text made by Fn::Sub, Fn::Join, Fn::Base64 or Fn::ToJsonString. A whole template may be 1 MB on AWS.
inline constexpr size_t kMaxTextBytes = size_t{4} << 20;
// Everything that the functions of one template yield, taken together.
inline constexpr size_t kMaxEvaluatedBytes = size_t{256} << 20;
// Values inside one another, counted across the resources that a lookup leads through.
inline constexpr size_t kMaxEvaluationDepth = 1000;
// Copies that the Fn::ForEach loops of one template make.
inline constexpr size_t kMaxLoopIterations = 100'000;
// CloudFormation's own limit.
inline constexpr size_t kMaxLoopNesting = 5;

}  // namespace sam
