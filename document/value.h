#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/source.h"

namespace sam {

struct Entry;

// A YAML or JSON value that knows where it was typed. Maps keep insertion order.
//
// Copies are O(1): they share their contents until one is edited, and may be read from several threads.
// Reading never fails: the wrong kind or a missing key reads as null, empty or zero. Editing a null makes it the
// map or list that is needed; editing any other wrong kind throws InputError.
//
// As with std::vector, a reference into a value dies when its container is edited. A reference from an Edit
// function also must not be written through after a container above it has been copied.
class Value {
 public:
  enum class Kind : uint8_t { kNull, kBool, kInteger, kFloat, kString, kList, kMap };

  constexpr Value() = default;
  template <std::same_as<bool> T>
  Value(T flag) : kind_(Kind::kBool), data_{.integer = flag ? 1 : 0} {}
  template <std::integral T>
  requires(sizeof(T) > 1) Value(T number) : kind_(Kind::kInteger), data_{.integer = static_cast<int64_t>(number)} {}
  Value(double number) : kind_(Kind::kFloat), data_{.real = number} {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);

  static Value List(std::initializer_list<Value> items = {});
  static Value ListOf(std::vector<Value> items);
  static Value ListOf(std::span<const std::string> texts);
  static Value Map(std::initializer_list<std::pair<std::string_view, Value>> entries = {});
  // An integer beyond 64 bits, from its decimal digits. ScalarText keeps them all; Integer saturates.
  static Value BigInteger(std::string digits);

  Value(const Value& other) : Value(other, Borrowed{}) {
    if (counted_) Retain();
  }
  Value(Value&& other) noexcept : Value(other, Borrowed{}) {
    other.kind_ = Kind::kNull;
    other.counted_ = false;
  }
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  constexpr ~Value() {
    if (counted_) Release();
  }

  Kind kind() const { return kind_; }
  bool IsNull() const { return kind_ == Kind::kNull; }
  bool IsBool() const { return kind_ == Kind::kBool; }
  bool IsInteger() const { return kind_ == Kind::kInteger; }
  bool IsFloat() const { return kind_ == Kind::kFloat; }
  bool IsNumber() const { return IsInteger() || IsFloat(); }
  bool IsString() const { return kind_ == Kind::kString; }
  bool IsList() const { return kind_ == Kind::kList; }
  bool IsMap() const { return kind_ == Kind::kMap; }
  bool IsScalar() const { return !IsList() && !IsMap(); }
  // Python's test, which SAM uses for "is set": false for null, false, 0 and anything empty.
  bool Truthy() const;

  bool Bool() const { return IsBool() && data_.integer != 0; }
  int64_t Integer() const;
  double Float() const;  // Of any number.
  const std::string& Text() const;
  // A scalar as CloudFormation would pass it on: `true`, `5`, `1.5`, or the string. Empty for anything else.
  std::string ScalarText() const;
  // True for a string with this text.
  bool Is(std::string_view text) const { return IsString() && Text() == text; }

  size_t size() const;  // Of a list or a map.
  bool empty() const { return size() == 0; }
  std::span<const Value> Items() const;
  std::span<const Entry> Entries() const;
  const Value& operator[](size_t index) const;
  const Value& operator[](std::string_view key) const;
  const Entry* FindEntry(std::string_view key) const;
  const Value* Find(std::string_view key) const;
  bool Has(std::string_view key) const { return FindEntry(key) != nullptr; }
  // The span of the key, or of this map when it lacks the key.
  Span KeySpan(std::string_view key) const;
  bool HasItem(const Value& item) const;

  void Append(Value item);
  std::vector<Value>& EditItems();
  // A key that is already there keeps its place, span and authored bit. Returns the stored value.
  Value& Set(std::string_view key, Value value);
  Value& SetEntry(Entry entry);
  // The value under the key; a null is added when it is missing.
  Value& Edit(std::string_view key);
  // Null when this is not a map with the key.
  Value* EditIfPresent(std::string_view key);
  // The keys must be left as they are. Empty when this is not a map.
  std::span<Entry> EditEntries();
  // Replaces every entry. The keys must differ.
  void SetEntries(std::vector<Entry> entries);
  // Returns what was stored, or null.
  Value Erase(std::string_view key);

  Span span() const { return span_; }
  void set_span(Span span) { span_ = span; }
  Value At(Span span) const;

  // State for document/python2/: whether a string prints with `u`, and how a map orders its keys.
  bool authored() const { return authored_; }
  void set_authored(bool authored) { authored_ = authored; }
  uint8_t order() const { return order_; }
  void set_order(uint8_t order) { order_ = order; }

  // Kinds must match; key order, spans and Python 2 state do not count.
  bool operator==(const Value& other) const;

 private:
  struct Borrowed {};
  struct Node;
  struct StringNode;
  struct ListNode;
  struct MapNode;
  union Data {
    int64_t integer;
    double real;
    Node* node;
  };

  Value(const Value& other, Borrowed /*unused*/)
      : kind_(other.kind_),
        counted_(other.counted_),
        authored_(other.authored_),
        order_(other.order_),
        span_(other.span_),
        data_(other.data_) {}
  Value(Kind kind, Node* node) : kind_(kind), counted_(true), data_{.node = node} {}
  void Retain() const;
  void Release();
  template <typename T>
  T& Own(Kind kind);

  Kind kind_ = Kind::kNull;
  bool counted_ = false;
  bool authored_ = false;
  uint8_t order_ = 0;
  Span span_;
  Data data_{.integer = 0};
};

struct Entry {
  std::string key;
  Value value;
  Span key_span{};
  bool authored = false;

  // An entry whose key has the text, span and authored bit of a string value.
  static Entry Keyed(const Value& key, Value value);
  Value Key() const;
};

// For messages: "a list", "the number 5", "the text `abc`", "nothing".
std::string Describe(const Value& value);

// The keys of a map, which must outlive them.
std::vector<std::string_view> Keys(const Value& map);

// The items of a list, or a list of the value itself. Null gives an empty list.
Value AsList(const Value& value);

}  // namespace sam
