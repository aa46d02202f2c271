#include "intrinsics/functions.h"

#include "document/diagnostic.h"
#include "document/text.h"

namespace sam {
namespace {

Value Call(std::string_view name, Value argument, Span span) {
  Value call = Value::Map({{name, std::move(argument)}});
  call.set_span(span);
  return call;
}

}  // namespace

Value Ref(Value name) {
  const Span span = name.span();
  return Call("Ref", std::move(name), span);
}

Value GetAtt(Value resource, Value attribute) {
  const Span span = resource.span();
  return Call("Fn::GetAtt", Value::List({std::move(resource), std::move(attribute)}), span);
}

Value Sub(Value text) {
  const Span span = text.span();
  return Call("Fn::Sub", std::move(text), span);
}

Value Sub(Value text, Value variables) {
  if (!variables.Truthy()) return Sub(std::move(text));
  const Span span = text.span();
  return Call("Fn::Sub", Value::List({std::move(text), std::move(variables)}), span);
}

Value NoValue() { return Ref("AWS::NoValue"); }

Value If(Value condition, Value then, Value otherwise) {
  const Span span = then.span();
  return Call("Fn::If", Value::List({std::move(condition), std::move(then), std::move(otherwise)}), span);
}

Value ConditionRef(Value name) {
  const Span span = name.span();
  return Call("Condition", std::move(name), span);
}

std::string_view IntrinsicName(const Value& value) {
  if (!value.IsMap() || value.size() != 1) return {};
  const std::string_view key = value.Entries().front().key;
  return key == "Ref" || key == "Condition" || key.starts_with("Fn::") ? key : std::string_view();
}

bool IsIntrinsic(const Value& value) { return !IntrinsicName(value).empty(); }

bool IsIf(const Value& value) { return IntrinsicName(value) == "Fn::If"; }

bool IsNoValue(const Value& value) { return IntrinsicName(value) == "Ref" && value["Ref"].Is("AWS::NoValue"); }

const Value& IfArguments(const Value& call) {
  const Value& arguments = call["Fn::If"];
  if (arguments.Items().size() != 3) {
    throw InputError(call.span(), "`Fn::If` takes a list of three: a condition, a value if true and a value if false");
  }
  return arguments;
}

std::string ReferencedId(const Value& value) {
  if (!IsIntrinsic(value)) return {};
  if (value.Has("Ref")) return value["Ref"].Text();
  const Value& target = value["Fn::GetAtt"];
  if (target.Items().size() == 2) return target[0].Text();
  std::vector<std::string> parts = Split(target.Text(), ".");
  return parts.size() == 2 ? std::move(parts[0]) : std::string();
}

bool IsDynamicReference(const Value& value) {
  constexpr std::string_view kStart = "{{resolve:";
  const std::string& text = value.Text();
  if (!text.starts_with(kStart) || !text.ends_with("}}")) return false;
  const size_t colon = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", kStart.size());
  return colon > kStart.size() && text[colon] == ':' && colon + 3 < text.size();
}

}  // namespace sam
