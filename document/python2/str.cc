#include "document/python2/str.h"

#include <algorithm>

#include "document/python2/dict.h"
#include "document/text.h"

namespace sam::python2 {
namespace {

void WriteString(std::string_view text, bool authored, std::string& out) {
  const char quote = Contains(text, "'") && !Contains(text, "\"") ? '"' : '\'';
  const auto special = [quote](char c) { return c < ' ' || c > '~' || c == quote || c == '\\'; };
  if (authored) out += 'u';
  out += quote;
  while (!text.empty()) {
    const auto plain = static_cast<size_t>(std::find_if(text.begin(), text.end(), special) - text.begin());
    out.append(text.data(), plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char c = text.front();
    const std::string_view before = text;
    const char32_t point = TakeCodePoint(text);
    if (c == quote || c == '\\') {
      out += {'\\', c};
    } else if (c == '\n' || c == '\r' || c == '\t') {
      out += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
    } else if (!authored && point > 0xa0 && point != 0xad) {
      out += before.substr(0, before.size() - text.size());
    } else {
      out += point <= 0xff ? "\\x" + Hex(point, 2) : point <= 0xffff ? "\\u" + Hex(point, 4) : "\\U" + Hex(point, 8);
    }
  }
  out += quote;
}

void Write(const Value& value, std::string& out) {
  std::string_view separator;
  if (value.IsString()) {
    WriteString(value.Text(), value.authored(), out);
  } else if (value.IsList()) {
    out += '[';
    for (const Value& item : value.Items()) {
      out += std::exchange(separator, ", ");
      Write(item, out);
    }
    out += ']';
  } else if (value.IsMap()) {
    out += '{';
    for (const Entry* entry : InOrder(value)) {
      out += std::exchange(separator, ", ");
      WriteString(entry->key, entry->authored, out);
      out += ": ";
      Write(entry->value, out);
    }
    out += '}';
  } else if (value.IsNumber()) {
    out += value.ScalarText();
    if (value.Integer() == INT64_MAX && value != Value(INT64_MAX)) out += 'L';
  } else {
    out += value.IsNull() ? "None" : value.Bool() ? "True" : "False";
  }
}

}  // namespace

std::string Str(const Value& value) {
  if (value.IsString()) return value.Text();
  std::string text;
  Write(value, text);
  return text;
}

}  // namespace sam::python2
