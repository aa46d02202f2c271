#include "intrinsics/references.h"

#include <set>

#include "document/text.h"
#include "intrinsics/functions.h"
#include "intrinsics/sub_text.h"

namespace sam {
namespace {

using Kind = Reference::Kind;

// What to do with a reference: at most one member is set.
struct Edit {
  std::optional<std::string> name{};
  std::optional<Value> replacement{};
};
using Editor = std::function<Edit(const Reference&)>;

Reference FromDotted(std::string_view name, Span span) {
  const size_t dot = name.find('.');
  if (dot == std::string_view::npos) return {Kind::kRef, std::string(name), "", span};
  return {Kind::kGetAtt, std::string(name.substr(0, dot)), std::string(name.substr(dot + 1)), span};
}

std::string Dotted(std::string_view target, std::string_view attribute) {
  return attribute.empty() ? std::string(target) : Concat(target, ".", attribute);
}

// The reference that a Ref or an Fn::GetAtt makes, when its target is written out.
std::optional<Reference> Direct(const Value& call) {
  const std::string_view name = IntrinsicName(call);
  if (name != "Ref" && name != "Fn::GetAtt") return std::nullopt;
  const Value& argument = call[name];
  const Span span = call.span().Or(argument.span());
  if (argument.IsString()) {
    return name == "Ref" ? Reference{Kind::kRef, argument.Text(), "", span} : FromDotted(argument.Text(), span);
  }
  if (name == "Ref" || !argument[0].IsString()) return std::nullopt;
  std::string attribute = argument[1].Text();
  for (size_t i = 2; i < argument.size(); ++i) attribute += "." + argument[i].Text();
  return Reference{Kind::kGetAtt, argument[0].Text(), std::move(attribute), span};
}

Value Retargeted(Value call, const Reference& reference, const std::string& name) {
  Value& argument = call.EditEntries()[0].value;
  Value& target = argument.IsList() ? argument.EditItems()[0] : argument;
  target = Value(argument.IsList() ? name : Dotted(name, reference.attribute)).At(target.span());
  return call;
}

// Each Rewrite function gives nothing when it changed nothing, so that untouched parts stay shared.
std::optional<Value> Rewrite(const Value& value, const Editor& edit);

std::optional<Value> RewriteMembers(const Value& value, const Editor& edit) {
  std::optional<Value> result;
  for (size_t i = 0; i < value.size(); ++i) {
    std::optional<Value> member = Rewrite(value.IsList() ? value[i] : value.Entries()[i].value, edit);
    if (!member) continue;
    if (!result) result = value;
    (value.IsList() ? result->EditItems()[i] : result->EditEntries()[i].value) = *std::move(member);
  }
  return result;
}

SubPart WriteInSub(const Value& replacement, std::string_view text, Value& variables) {
  if (replacement.IsScalar()) return {replacement.ScalarText()};
  const std::optional<Reference> direct = Direct(replacement);
  if (direct && (direct->kind == Kind::kRef || !direct->attribute.empty())) {
    std::string name = Dotted(direct->target, direct->attribute);
    if (!variables.Has(name)) return {std::move(name), true};
  }
  for (size_t number = variables.size() + 1;; ++number) {
    std::string name = Concat("Value", number);
    if (variables.Has(name) || Contains(text, name)) continue;
    variables.Set(name, replacement);
    return {std::move(name), true};
  }
}

std::optional<Value> RewriteSub(const Value& call, const Editor& edit) {
  const Value& arguments = call["Fn::Sub"];
  const Value& text = arguments.IsList() ? arguments[0] : arguments;
  if (!text.IsString()) return RewriteMembers(call, edit);
  const Span span = call.span().Or(text.span());
  const std::optional<Value> rewritten = RewriteMembers(arguments[1], edit);
  Value variables = rewritten.value_or(arguments[1]);
  std::vector<SubPart> parts = ParseSub(text.Text());
  bool changed = false;
  for (SubPart& part : parts) {
    if (!part.variable || arguments[1].Has(part.text)) continue;
    const Reference reference = FromDotted(part.text, span);
    const Edit wanted = edit(reference);
    if (wanted.name) part.text = Dotted(*wanted.name, reference.attribute);
    if (wanted.replacement) part = WriteInSub(*wanted.replacement, text.Text(), variables);
    changed = changed || wanted.name || wanted.replacement;
  }
  if (!changed && !rewritten) return std::nullopt;
  return Sub(changed ? Value(WriteSub(parts)).At(text.span()) : text, variables).At(call.span());
}

std::optional<Value> Rewrite(const Value& value, const Editor& edit) {
  if (value.IsScalar()) return std::nullopt;
  if (IntrinsicName(value) == "Fn::Sub") return RewriteSub(value, edit);
  const std::optional<Reference> reference = Direct(value);
  if (!reference) return RewriteMembers(value, edit);
  Edit wanted = edit(*reference);
  if (wanted.replacement) return std::move(wanted.replacement);
  std::optional<Value> inner = RewriteMembers(value, edit);
  if (!wanted.name) return inner;
  return Retargeted(inner.value_or(value), *reference, *wanted.name);
}

std::optional<Value> RewriteResource(const Value& resource, const Editor& edit) {
  std::optional<Value> result = RewriteMembers(resource, edit);
  const Value& depends_on = resource["DependsOn"];
  const Value before = AsList(depends_on);
  Value after = Value::List().At(depends_on.span());
  bool changed = false;
  for (const Value& item : before.Items()) {
    const Edit wanted = item.IsString() ? edit({Kind::kDependsOn, item.Text(), "", item.span()}) : Edit();
    changed = changed || wanted.name || wanted.replacement;
    const Value kept = wanted.name ? Value(*wanted.name).At(item.span()) : item;
    if (!wanted.replacement && !(changed && after.HasItem(kept))) after.Append(kept);
  }
  if (!changed) return result;
  if (!result) result = resource;
  if (after.empty()) {
    result->Erase("DependsOn");
  } else {
    result->Set("DependsOn", depends_on.IsList() ? after : after[0]);
  }
  return result;
}

Value RewriteTemplate(const Value& document, const Editor& edit) {
  Value result = document;
  for (const Entry& resource : document["Resources"].Entries()) {
    if (std::optional<Value> edited = RewriteResource(resource.value, edit)) {
      result.Edit("Resources").Set(resource.key, *std::move(edited));
    }
  }
  if (std::optional<Value> outputs = Rewrite(document["Outputs"], edit)) result.Set("Outputs", *std::move(outputs));
  return result;
}

Editor Collecting(std::vector<Reference>& found) {
  return [&found](const Reference& reference) {
    found.push_back(reference);
    return Edit();
  };
}

Editor Renaming(const Renames& renames) {
  return [&renames](const Reference& reference) {
    const auto found = renames.find(reference.target);
    return found != renames.end() ? Edit{.name = found->second} : Edit();
  };
}

Editor Replacing(const ReferenceReplacer& replace) {
  return [&replace](const Reference& reference) { return Edit{.replacement = replace(reference)}; };
}

}  // namespace

std::vector<Reference> FindReferences(const Value& value) {
  std::vector<Reference> found;
  Rewrite(value, Collecting(found));
  return found;
}

std::vector<Reference> FindResourceReferences(const Value& resource) {
  std::vector<Reference> found;
  RewriteResource(resource, Collecting(found));
  return found;
}

std::vector<Reference> FindTemplateReferences(const Value& document) {
  std::vector<Reference> found;
  RewriteTemplate(document, Collecting(found));
  return found;
}

Value RenameReferences(const Value& value, const Renames& renames) {
  return Rewrite(value, Renaming(renames)).value_or(value);
}

Value RenameResources(const Value& document, const Renames& renames) {
  if (renames.empty() || !document["Resources"].IsMap()) return document;
  Value result = RewriteTemplate(document, Renaming(renames));
  std::vector<Entry> entries;
  std::set<std::string> taken;
  for (Entry entry : result["Resources"].Entries()) {
    if (const auto found = renames.find(entry.key); found != renames.end()) entry.key = found->second;
    if (taken.insert(entry.key).second) entries.push_back(std::move(entry));
  }
  result.Edit("Resources").SetEntries(std::move(entries));
  return result;
}

Value ReplaceReferences(const Value& value, const ReferenceReplacer& replace) {
  return Rewrite(value, Replacing(replace)).value_or(value);
}

Value ReplaceTemplateReferences(const Value& document, const ReferenceReplacer& replace) {
  return RewriteTemplate(document, Replacing(replace));
}

}  // namespace sam
