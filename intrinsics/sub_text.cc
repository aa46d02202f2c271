#include "intrinsics/sub_text.h"

#include "document/text.h"

namespace sam {

std::vector<SubPart> ParseSub(std::string_view text) {
  std::vector<SubPart> parts;
  std::string literal;
  const auto end_literal = [&] {
    if (!literal.empty()) parts.push_back({std::move(literal)});
    literal.clear();
  };
  for (size_t open = text.find("${"); open != std::string_view::npos; open = text.find("${")) {
    if (text.substr(open).starts_with("${!")) {
      literal += text.substr(0, open + 2);
      text.remove_prefix(open + 3);
      continue;
    }
    const size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    literal += text.substr(0, open);
    end_literal();
    parts.push_back({std::string(Trim(text.substr(open + 2, close - open - 2))), true});
    text.remove_prefix(close + 1);
  }
  literal += text;
  end_literal();
  return parts;
}

std::string EscapeSub(std::string_view literal) { return ReplaceAll(literal, "${", "${!"); }

std::string WriteSub(const std::vector<SubPart>& parts) {
  std::string text;
  std::string literal;
  for (const SubPart& part : parts) {
    if (!part.variable) {
      literal += part.text;
      continue;
    }
    text += Concat(EscapeSub(literal), "${", part.text, "}");
    literal.clear();
  }
  return text + EscapeSub(literal);
}

}  // namespace sam
