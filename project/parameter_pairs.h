#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sam {

struct ParameterPairs {
  std::vector<std::pair<std::string, std::string>> pairs;
  // Whether the text holds more than the pairs. The SAM CLI drops the rest without a word.
  bool has_leftover = false;
};

// Searches text as the SAM CLI does: for `ParameterKey=A,ParameterValue=1`, and if there is none for `A=1 B="x y"`.
ParameterPairs FindParameterPairs(std::string_view text);

// Takes off one pair of matching outer quotes, and the backslash before a space or a quote.
std::string Unquote(std::string_view text);

}  // namespace sam
