#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// Builders. Names and texts are values, so that they keep their span and authored bit.
Value Ref(Value name);
Value GetAtt(Value resource, Value attribute);
Value Sub(Value text);
// The short form when `variables` is empty.
Value Sub(Value text, Value variables);
Value NoValue();
Value If(Value condition, Value then, Value otherwise = NoValue());
// {Condition: name}
Value ConditionRef(Value name);

// The key of a map whose only key is Ref, Condition or Fn::*; else empty.
std::string_view IntrinsicName(const Value& value);
bool IsIntrinsic(const Value& value);
bool IsIf(const Value& value);
bool IsNoValue(const Value& value);

// The three arguments of an Fn::If. Throws InputError when it has another shape.
const Value& IfArguments(const Value& call);

// The name in a Ref, or the resource in a two-part Fn::GetAtt; else empty.
std::string ReferencedId(const Value& value);

// Text that is, as a whole, `{{resolve:service:key}}`.
bool IsDynamicReference(const Value& value);

}  // namespace sam
