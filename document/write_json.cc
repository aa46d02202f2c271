#include <algorithm>
#include <array>
#include <cmath>

#include "document/text.h"
#include "document/write.h"

namespace sam {
namespace {

constexpr auto kSpecial = [] {
  std::array<bool, 256> special{};
  for (size_t c = 0; c < special.size(); ++c) special[c] = c < 0x20 || c >= 0x7f || c == '"' || c == '\\';
  return special;
}();

class JsonWriter {
 public:
  JsonWriter(const JsonStyle& style, std::string& out) : style_(style), out_(out) {}

  void Write(const Value& value, size_t depth) {
    if (value.IsString()) {
      String(value.Text());
    } else if (value.IsMap()) {
      Map(value, depth);
    } else if (value.IsList()) {
      List(value, depth);
    } else if (value.IsFloat() && !std::isfinite(value.Float())) {
      out_ += std::isnan(value.Float()) ? "NaN" : value.Float() > 0 ? "Infinity" : "-Infinity";
    } else {
      out_ += value.IsNull() ? "null" : value.ScalarText();
    }
  }

 private:
  void String(std::string_view text) {
    const auto special = [](unsigned char c) { return kSpecial[c]; };
    out_ += '"';
    while (true) {
      const auto plain = static_cast<size_t>(std::find_if(text.begin(), text.end(), special) - text.begin());
      out_.append(text.data(), plain);
      text.remove_prefix(plain);
      if (text.empty()) break;
      const std::string_view before = text;
      const char32_t point = TakeCodePoint(text);
      // A stray byte also reads as U+FFFD; the escape keeps the output valid.
      if (point >= 0x7f && point != 0xfffd && !style_.ascii) {
        out_ += before.substr(0, before.size() - text.size());
      } else {
        Escape(point);
      }
    }
    out_ += '"';
  }

  void Escape(char32_t point) {
    constexpr std::u32string_view kShort = U"\"\\\b\f\n\r\t";
    if (const size_t which = kShort.find(point); which != std::u32string_view::npos) {
      out_ += '\\';
      out_ += "\"\\bfnrt"[which];
    } else if (point > 0xffff) {
      out_ += Concat("\\u", Hex(0xd800 + ((point - 0x10000) >> 10), 4), "\\u", Hex(0xdc00 + (point & 0x3ff), 4));
    } else {
      out_ += Concat("\\u", Hex(point, 4));
    }
  }

  void Break(size_t depth) {
    if (style_.indent == 0) return;
    out_ += '\n';
    out_.append(depth * static_cast<size_t>(style_.indent), ' ');
  }

  void StartItem(bool first, size_t depth) {
    if (!first) out_ += ',';
    if (!first && style_.spaced && style_.indent == 0) out_ += ' ';
    Break(depth);
  }

  void List(const Value& list, size_t depth) {
    out_ += '[';
    bool first = true;
    for (const Value& item : list.Items()) {
      StartItem(std::exchange(first, false), depth + 1);
      Write(item, depth + 1);
    }
    if (!first) Break(depth);
    out_ += ']';
  }

  void Map(const Value& map, size_t depth) {
    bool first = true;
    const auto write = [&](const Entry& entry) {
      StartItem(std::exchange(first, false), depth + 1);
      String(entry.key);
      out_ += ':';
      if (style_.spaced || style_.indent != 0) out_ += ' ';
      Write(entry.value, depth + 1);
    };
    out_ += '{';
    if (style_.sort_keys && map.size() > 1) {
      std::vector<const Entry*> sorted;
      for (const Entry& entry : map.Entries()) sorted.push_back(&entry);
      std::sort(sorted.begin(), sorted.end(), [](const Entry* a, const Entry* b) { return a->key < b->key; });
      for (const Entry* entry : sorted) write(*entry);
    } else {
      for (const Entry& entry : map.Entries()) write(entry);
    }
    if (!first) Break(depth);
    out_ += '}';
  }

  const JsonStyle& style_;
  std::string& out_;
};

}  // namespace

std::string ToJson(const Value& value, const JsonStyle& style) {
  std::string text;
  JsonWriter(style, text).Write(value, 0);
  return text;
}

std::string ToJsonFile(const Value& value) {
  std::string text = ToJson(value, {.indent = 2});
  text += '\n';
  return text;
}

}  // namespace sam
