#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "document/value.h"

// A map is either plain, and iterates as it was filled, or a table, and iterates as a Python 2.7 dict would.
// A table stores its entries in the order of insertion and its starting size; replaying them gives its order.
// Every function here takes both kinds, and Value::Set works on both.
namespace sam::python2 {

Value Table(std::initializer_list<std::pair<std::string_view, Value>> entries = {});
bool IsTable(const Value& map);

// Text as Python 2 read it from a template: every map a table, every string and key authored.
Value Adopt(Value value);

// A string that is authored exactly when `like` is, and has its span.
Value Derive(std::string text, const Value& like);

// The entries in iteration order. They point into `map`.
std::vector<const Entry*> InOrder(const Value& map);

// A copy in which every map, at any depth, is plain and holds its entries in iteration order.
Value Ordered(Value value);

// These four do to the order what Python's copy.deepcopy, dict.copy, dict.update and del do.
void DeepCopy(Value& value, size_t times = 1);
Value ShallowCopy(Value map);
void Merge(Value& map, const Value& other);
Value Erase(Value& map, std::string_view key);

// The number of slots that a table started with; 0 for a map that iterates as it is stored.
size_t StartingSize(const Value& map);

}  // namespace sam::python2
