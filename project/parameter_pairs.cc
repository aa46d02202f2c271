#include "project/parameter_pairs.h"

#include <algorithm>

#include "document/text.h"

namespace sam {
namespace {

bool IsQuote(char character) { return character == '"' || character == '\''; }

// Each length is 0 when the text does not start with such a thing.
size_t KeyLength(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && (IsQuote(text[length]) || IsAlphanumeric(text.substr(length, 1)))) ++length;
  return length;
}

size_t QuotedLength(std::string_view text) {
  if (text.empty() || !IsQuote(text[0])) return 0;
  for (size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) return at + 1;
  }
  return 0;
}

size_t ValueLength(std::string_view text) {
  if (const size_t quoted = QuotedLength(text)) return quoted;
  size_t at = 0;
  while (at < text.size() && text[at] != ' ' && text[at] != '"') {
    if (text[at] == '\\' && at + 1 == text.size()) break;
    at += text[at] == '\\' ? 2 : 1;
  }
  return at;
}

// Finds each LEAD key LINK value.
ParameterPairs Search(std::string_view text, std::string_view lead, std::string_view link) {
  ParameterPairs found;
  size_t used = 0;
  for (size_t start = text.find(lead); start != std::string_view::npos;) {
    const size_t key_at = start + lead.size();
    const size_t key_length = KeyLength(text.substr(key_at));
    const size_t value_at = key_at + key_length + link.size();
    const bool linked = key_length > 0 && text.substr(key_at + key_length).starts_with(link);
    const size_t value_length = linked ? ValueLength(text.substr(value_at)) : 0;
    if (value_length > 0) {
      found.has_leftover |= !Trim(text.substr(used, start - used)).empty();
      found.pairs.emplace_back(Unquote(text.substr(key_at, key_length)), Unquote(text.substr(value_at, value_length)));
      used = value_at + value_length;
    }
    start = text.find(lead, std::max(used, start + 1));
  }
  found.has_leftover |= !Trim(text.substr(used)).empty();
  return found;
}

}  // namespace

ParameterPairs FindParameterPairs(std::string_view text) {
  const std::string padded = Concat(" ", Trim(text));
  ParameterPairs found = Search(padded, "ParameterKey=", ",ParameterValue=");
  return found.pairs.empty() ? Search(padded, " ", "=") : found;
}

std::string Unquote(std::string_view text) {
  if (text.size() >= 2 && IsQuote(text.front()) && text.back() == text.front()) text = text.substr(1, text.size() - 2);
  return ReplaceAll(ReplaceAll(ReplaceAll(text, "\\ ", " "), "\\\"", "\""), "\\'", "'");
}

}  // namespace sam
