#pragma once

#include <cstddef>

#include "document/diagnostic.h"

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

// Past a limit there is no point in going on to the next resource.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

// Adds the conditions that a result was traced through to a running total, and throws past kMaxEvaluatedBytes.
// Many values at the end of one long chain would otherwise cost the product of the two.
void ChargeConditions(size_t count, Span span, size_t& total);

}  // namespace sam
