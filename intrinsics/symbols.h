#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"

namespace sam {

// An evaluated value holds a symbol wherever something is unknown. Each has one spelling, so `==` compares them:
//
//   {Ref: Name}                        a parameter with no value, or a resource
//   {Fn::GetAtt: [Id, Attribute]}
//   {Fn::SsmValue: key}                a parameter whose value lives in Parameter Store
//   {Fn::Sub: text}                    text with symbols in it; [text, {_1: symbol}] when one has no `${}` form
//   {Fn::If: [test, then, otherwise]}  the test is the condition's evaluated expression, not its name
//   {Fn::FindInMap: [rows, key, key]}  the rows that could be chosen, not the mapping's name
//   {Fn::Other: arguments}             any other function, with its arguments evaluated
//
// Symbols are for comparing and showing. They are not all valid in a template.
bool IsSymbol(const Value& value);

// No symbol at any depth. A dynamic reference is known text.
bool IsKnown(const Value& value);

// Every number and boolean as the text that CloudFormation passes on, so that 5 equals "5".
Value Stringified(const Value& value);

// Joins scalars and symbols into text, or into the one symbol for that text. Throws InputError past kMaxTextBytes.
class TextBuilder {
 public:
  explicit TextBuilder(Span span) : span_(span) {}

  void AddText(std::string_view text);
  void Add(const Value& evaluated);
  Value Build() const;

 private:
  void AddSymbol(const Value& symbol);
  void Grow(size_t bytes);

  Span span_;
  std::vector<Value> symbols_;
  std::vector<std::string> texts_{1};  // Before, between and after the symbols.
  size_t bytes_ = 0;
};

// Throws InputError when a text of this size passes kMaxTextBytes.
void CheckTextSize(size_t bytes, Span span);

// Adds the result of a call to a running total, and throws InputError past kMaxEvaluatedBytes.
void ChargeResult(const Value& result, Span span, size_t& total);

// About how many bytes the value takes when written out.
size_t Weigh(const Value& value);

// What a `${name}` stands for: a Ref, or an Fn::GetAtt when it has a dot.
Value SubVariable(std::string_view name);

}  // namespace sam
