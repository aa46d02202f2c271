#include "document/scalar.h"

#include <charconv>
#include <cstdlib>
#include <limits>
#include <optional>

#include "document/diagnostic.h"
#include "document/text.h"

namespace sam {
namespace {

constexpr std::string_view kDecimal = "0123456789_";

bool Only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

bool StartsWithDigit(std::string_view text) { return !text.empty() && text[0] >= '0' && text[0] <= '9'; }

// The groups of `1:30:00`, or nothing when the text is not in base 60.
std::vector<std::string> Base60Groups(std::string_view text) {
  std::vector<std::string> groups = Split(text, ":");
  if (groups.size() < 2 || !StartsWithDigit(groups[0]) || !Only(groups[0], kDecimal)) return {};
  for (size_t i = 1; i < groups.size(); ++i) {
    const std::string& group = groups[i];
    if (!Only(group, "0123456789") || !(group.size() == 1 || (group.size() == 2 && group[0] <= '5'))) return {};
  }
  groups[0] = ReplaceAll(groups[0], "_", "");
  return groups;
}

[[noreturn]] void TooLarge(Span span) { throw InputError(span, "this number is too large; quote it if it is text"); }

Value ParseInteger(std::string_view text, bool negative, int base, Span span) {
  const std::string digits = Concat(negative ? "-" : "", ReplaceAll(text, "_", ""));
  int64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ec !=
      std::errc::result_out_of_range) {
    return number;
  }
  if (base != 10) TooLarge(span);
  return Value::BigInteger(digits);
}

std::optional<Value> TypeInteger(std::string_view text, bool negative, Span span) {
  if (text.size() > 2 && text.starts_with("0b") && Only(text.substr(2), "01_")) {
    return ParseInteger(text.substr(2), negative, 2, span);
  }
  if (text.size() > 2 && text.starts_with("0x") && Only(text.substr(2), "0123456789abcdefABCDEF_")) {
    return ParseInteger(text.substr(2), negative, 16, span);
  }
  if (!StartsWithDigit(text)) return {};
  if (text[0] == '0') return Only(text, "01234567_") ? ParseInteger(text, negative, 8, span) : std::optional<Value>();
  if (Only(text, kDecimal)) return ParseInteger(text, negative, 10, span);
  const std::vector<std::string> groups = Base60Groups(text);
  if (groups.empty()) return {};
  int64_t number = 0;
  for (const std::string& group : groups) {
    if (group.size() > 18 || __builtin_mul_overflow(number, 60, &number) ||
        __builtin_add_overflow(number, std::stoll(group), &number)) {
      TooLarge(span);
    }
  }
  return negative ? -number : number;
}

std::optional<double> TypeFloat(std::string_view text, bool has_sign) {
  if (IsOneOf(text, {".inf", ".Inf", ".INF"})) return std::numeric_limits<double>::infinity();
  if (!has_sign && IsOneOf(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
  const size_t point = text.find('.');
  if (point == std::string_view::npos) return {};
  const std::string_view whole = text.substr(0, point);
  const std::string_view tail = text.substr(point + 1);
  const auto parse = [](std::string_view digits) { return std::strtod(ReplaceAll(digits, "_", "").c_str(), nullptr); };
  if (std::vector<std::string> groups = Base60Groups(whole); !groups.empty() && Only(tail, kDecimal)) {
    groups.back() += text.substr(point);
    double number = 0;
    double unit = 1;
    for (auto group = groups.rbegin(); group != groups.rend(); ++group, unit *= 60) number += parse(*group) * unit;
    return number;
  }
  if (whole.empty() ? has_sign || !StartsWithDigit(tail) : !StartsWithDigit(whole) || !Only(whole, kDecimal)) return {};
  const size_t mark = tail.find_first_of("eE");
  if (!Only(tail.substr(0, mark), kDecimal)) return {};
  if (mark != std::string_view::npos) {
    const std::string_view exponent = tail.substr(mark + 1);
    if (exponent.size() < 2 || !Only(exponent.substr(0, 1), "+-") || !Only(exponent.substr(1), "0123456789")) return {};
  }
  return parse(text);
}

Value Type(std::string_view text, Span span) {
  if (text.size() <= 5) {
    if (IsOneOf(text, {"", "~", "null", "Null", "NULL"})) return {};
    if (IsOneOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) return true;
    if (IsOneOf(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) return false;
  }
  const bool negative = text[0] == '-';
  const bool has_sign = negative || text[0] == '+';
  const std::string_view digits = text.substr(has_sign ? 1 : 0);
  if (!StartsWithDigit(digits) && !digits.starts_with('.')) return text;
  if (std::optional<Value> integer = TypeInteger(digits, negative, span)) return *integer;
  if (const std::optional<double> real = TypeFloat(digits, has_sign)) return negative ? -*real : *real;
  return text;
}

}  // namespace

Value TypePlainScalar(std::string_view text, Span span) {
  Value value = Type(text, span);
  value.set_span(span);
  return value;
}

}  // namespace sam
