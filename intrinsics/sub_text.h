#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sam {

// A stretch of an Fn::Sub text.
struct SubPart {
  std::string text;  // Literal text with `${!` unescaped, or what stands between `${` and `}`.
  bool variable = false;
};

std::vector<SubPart> ParseSub(std::string_view text);

// The Fn::Sub text that stands for a literal.
std::string EscapeSub(std::string_view literal);

// The reverse of ParseSub. Neighbouring literals are escaped as one, so that `$` and `{` make no variable.
std::string WriteSub(const std::vector<SubPart>& parts);

}  // namespace sam
