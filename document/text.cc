#include "document/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace sam {
namespace {

bool IsAlphanumericCharacter(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool IsContinuation(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

// Insertions, deletions, changes and swaps of neighbours each cost one.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

}  // namespace

std::string_view TextPiece::Digits(int64_t number) {
  return {buffer_, std::to_chars(buffer_, buffer_ + sizeof buffer_, number).ptr};
}

std::string ConcatPieces(std::initializer_list<TextPiece> pieces) {
  size_t size = 0;
  for (const TextPiece& piece : pieces) size += piece.text().size();
  std::string text;
  text.reserve(size);
  for (const TextPiece& piece : pieces) text += piece.text();
  return text;
}

std::string Join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string> Split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (size_t end = 0; !separator.empty() && (end = text.find(separator)) != std::string_view::npos;) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t end = 0; !from.empty() && (end = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, end)).append(to);
    text.remove_prefix(end + from.size());
  }
  result += text;
  return result;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

bool Contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool IsOneOf(std::string_view text, std::span<const std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return IsOneOf(text, std::span(choices.begin(), choices.size()));
}

std::string ToLower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string ToUpper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return result;
}

bool IsAlphanumeric(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), IsAlphanumericCharacter);
}

std::string KeepAlphanumerics(std::string_view text) {
  std::string result;
  std::copy_if(text.begin(), text.end(), std::back_inserter(result), IsAlphanumericCharacter);
  return result;
}

char32_t TakeCodePoint(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < more) return 0xfffd;
  char32_t point = lead & (0x3fU >> more);
  for (size_t i = 0; i < more; ++i) {
    if (!IsContinuation(text[i])) return 0xfffd;
    point = point << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
  }
  text.remove_prefix(more);
  return point;
}

size_t CountCodePoints(std::string_view text) {
  return text.size() - static_cast<size_t>(std::count_if(text.begin(), text.end(), IsContinuation));
}

std::string Hex(uint64_t number, int width) {
  std::string text(static_cast<size_t>(width), '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, number >>= 4)
    *digit = "0123456789abcdef"[number & 15];
  return text;
}

std::string FormatFloat(double number) {
  if (std::isnan(number)) return "nan";
  const double size = std::fabs(number);
  const bool plain = size == 0 || (size >= 1e-4 && size < 1e16);
  char buffer[40];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(buffer, std::to_chars(buffer, buffer + sizeof buffer, number, format).ptr);
  if (plain && !Contains(text, ".")) text += ".0";
  return text;
}

std::string_view ClosestMatch(std::string_view word, std::span<const std::string_view> candidates) {
  if (word.size() > 255) return {};
  const std::string lower = ToLower(word);
  size_t to_beat = std::clamp<size_t>(word.size() / 3, 1, 4) + 1;
  std::string_view closest;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= word.size() + to_beat || word.size() >= candidate.size() + to_beat) continue;
    const size_t distance = EditDistance(lower, ToLower(candidate));
    if (distance >= to_beat) continue;
    to_beat = distance;
    closest = candidate;
  }
  return closest;
}

std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string_view closest = ClosestMatch(word, candidates);
  return closest.empty() ? std::string() : Concat("; did you mean `", closest, "`?");
}

}  // namespace sam
