#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sam {

// One argument of Concat: text, a character or an integer.
class TextPiece {
 public:
  TextPiece(std::string_view text) : text_(text) {}
  TextPiece(const std::string& text) : text_(text) {}
  TextPiece(const char* text) : text_(text) {}
  TextPiece(char character) : buffer_{character}, text_(buffer_, 1) {}
  template <std::integral T>
  TextPiece(T number) : text_(Digits(static_cast<int64_t>(number))) {}
  TextPiece(const TextPiece&) = delete;
  TextPiece& operator=(const TextPiece&) = delete;

  std::string_view text() const { return text_; }

 private:
  std::string_view Digits(int64_t number);

  char buffer_[20];
  std::string_view text_;
};

std::string ConcatPieces(std::initializer_list<TextPiece> pieces);

template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  return ConcatPieces({TextPiece(pieces)...});
}

std::string Join(std::span<const std::string> parts, std::string_view separator);
// Keeps empty parts; an empty text gives one empty part. The separator must not be empty.
std::vector<std::string> Split(std::string_view text, std::string_view separator);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);
std::string_view Trim(std::string_view text);
bool Contains(std::string_view text, std::string_view part);
bool IsOneOf(std::string_view text, std::span<const std::string_view> choices);
bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices);

// These four know ASCII only, as logical IDs do.
std::string ToLower(std::string_view text);
std::string ToUpper(std::string_view text);
bool IsAlphanumeric(std::string_view text);  // False when empty.
std::string KeepAlphanumerics(std::string_view text);

// Takes the first code point off UTF-8 text, which must not be empty. A stray byte reads as U+FFFD.
char32_t TakeCodePoint(std::string_view& text);
size_t CountCodePoints(std::string_view text);

// Lower-case hex, padded with zeros.
std::string Hex(uint64_t number, int width);

// The shortest text that reads back as the number, in Python's form: 1.0, 1e+20, inf.
std::string FormatFloat(double number);

// The candidate that `word` is probably a misspelling of, or empty.
std::string_view ClosestMatch(std::string_view word, std::span<const std::string_view> candidates);
// "; did you mean `X`?", or empty when no candidate is close.
std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace sam
