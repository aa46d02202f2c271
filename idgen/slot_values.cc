#include "idgen/slot_values.h"

#include <utility>

#include "document/text.h"
#include "idgen/frozen_content.h"
#include "idgen/hash.h"
#include "idgen/legacy_ids.h"
#include "intrinsics/functions.h"
#include "intrinsics/parameters.h"
#include "stack/resource_types.h"

namespace sam {
namespace {

Environment ForAnyStack(Environment environment) {
  environment.account_id.reset();
  environment.stack_name.reset();
  return environment;
}

// What a path leads to, as the author wrote it. A function on the way is kept whole.
Value AtPath(const Value& value, std::string_view path) {
  if (path.empty() || value.IsScalar() || IsSymbol(value)) return value;
  const size_t dot = path.find('.');
  const std::string_view rest = dot == std::string_view::npos ? "" : path.substr(dot + 1);
  if (path.substr(0, dot) != "*") return AtPath(value[path.substr(0, dot)], rest);
  Value items = Value::List();
  for (const Value& item : value.Items()) items.Append(AtPath(item, rest));
  return items;
}

std::string Digest(const Value& value) { return Sha1(Preimage(value)); }

}  // namespace

SlotValues::SlotValues(const Stack& stack, const Environment& environment)
    : stack_(stack),
      now_(environment.now),
      identities_(stack.document, environment, {.hide_secrets = true}),
      contents_(
          stack.document, ForAnyStack(environment),
          {.lookup = [this](const std::string& id, const std::string& attribute) { return Lookup(id, attribute); },
           .hide_secrets = true}) {
  for (const Slot& slot : stack.slots) slots_by_id_.emplace(slot.id, &slot);
}

const Slot* SlotValues::SlotOf(std::string_view id) const {
  const auto found = slots_by_id_.find(id);
  return found != slots_by_id_.end() ? found->second : nullptr;
}

const SlotValue& SlotValues::Of(const Slot& slot) {
  if (const auto found = values_.find(slot.key); found != values_.end()) return found->second;
  SlotValue value = ClassOf(slot.kind) == IdClass::kIdentity ? Identity(slot) : Revision(slot);
  return values_.insert_or_assign(slot.key, std::move(value)).first->second;
}

std::string SlotValues::IdOf(const Slot& slot) {
  const SlotValue& value = Of(slot);
  if (ClassOf(slot.kind) == IdClass::kRevision) return slot.prefix + value.digest.substr(0, 10);
  return LegacyIdentityId(slot.kind, slot.prefix, value.value).id;
}

Truth SlotValues::Exists(const Slot& slot, Dependencies* used) {
  return identities_.Exists(stack_.Resources()[slot.id], used);
}

void SlotValues::RequireValues(const std::vector<Slot>& slots, std::string_view purpose) {
  Diagnostics errors;
  Names reported;
  for (const Slot& slot : slots) {
    for (const std::string& name : Of(slot).used.missing) {
      if (Exists(slot) == Truth::kFalse || !reported.insert(name).second) continue;
      errors.push_back({.span = stack_.SpanOf(slot.owner),
                        .message = Concat(purpose, " `", slot.key, "` depends on `", name, "`, which has no value"),
                        .help = Concat("supply it with ", OptionThatSupplies(name))});
    }
  }
  if (!errors.empty()) throw InputError(std::move(errors));
}

SlotValue SlotValues::Identity(const Slot& slot) {
  SlotValue result;
  result.value = Stringified(identities_.Evaluate(slot.inputs, &result.used));
  const Value& resource = stack_.Resources()[slot.id];
  const Slot* domain = SlotOf(result.value["DomainId"].Text());
  if (domain != nullptr && domain->kind == SlotKind::kDomain) {
    result.value.Set("DomainId", IdOf(*domain));
    result.used.Add(Of(*domain).used);
  }
  Value identity = result.value;
  // SAM drops a path that a function gives, so the resource tells what is really mapped.
  if (slot.kind == SlotKind::kBasePathMapping || slot.kind == SlotKind::kApiMapping) {
    identity = resource["Properties"][slot.kind == SlotKind::kApiMapping ? "ApiMappingKey" : "BasePath"].ScalarText();
  }
  result.digest = Digest(Value::List({resource["Type"], identity}));
  return result;
}

SlotValue SlotValues::Revision(const Slot& slot) {
  SlotValue result;
  Dependencies* outer = std::exchange(used_, &result.used);
  const Value& own = stack_.Resources()[slot.id]["Properties"];
  const Value& owner = stack_.Resources()[slot.owner]["Properties"];
  if (slot.kind == SlotKind::kVersion) {
    result.value = CanonicalVersion(EvaluateContent(VersionedProperties(owner)));
  } else if (slot.kind == SlotKind::kLayer) {
    result.value = Stringified(EvaluateContent(own));
  } else {
    Value content = DeployedProperties(owner);
    if (own.Has("StageName")) content.Set("StageName", own["StageName"]);
    if (slot.inputs["AlwaysDeploy"].Truthy()) content.Set("AlwaysDeploy", now_);
    result.value = CanonicalDeployment(EvaluateContent(content));
  }
  used_ = outer;
  std::erase_if(result.used.missing, [](const std::string& name) { return name.starts_with("AWS::"); });
  std::erase_if(result.used.parameters, [](const std::string& name) {
    return IsOneOf(name, {"AWS::AccountId", "AWS::StackName"});
  });
  result.digest = Digest(result.value);
  return result;
}

Value SlotValues::EvaluateContent(const Value& value) { return contents_.Evaluate(value, used_); }

std::optional<Value> SlotValues::Lookup(const std::string& id, const std::string& attribute) {
  if (!stack_.Resources().Has(id)) return std::nullopt;
  const auto [entry, added] = referents_.try_emplace({id, attribute});
  Found& found = entry->second;
  if (added) {
    Dependencies* outer = std::exchange(used_, &found.used);
    found.value = Referent(id, attribute);
    used_ = outer;
  }
  if (used_ != &found.used) used_->Add(found.used);
  return found.value;
}

// The value of a reference when the template sets it; else a symbol that changes when the resource is replaced.
Value SlotValues::Referent(const std::string& id, const std::string& attribute) {
  const std::string& type = stack_.Resources()[id]["Type"].Text();
  const Value& properties = stack_.Resources()[id]["Properties"];
  const std::string_view mirrored = attribute.empty() ? RefProperty(type) : attribute;
  if (IsKnownType(type)) {
    Value value = EvaluateContent(properties[mirrored]);
    if (value.Truthy()) return value;
  }
  const Slot* slot = SlotOf(id);
  std::string digest;
  if (slot != nullptr && ClassOf(slot->kind) == IdClass::kRevision) {
    digest = Of(*slot).digest;
    used_->Add(Of(*slot).used);
  } else {
    Value replacing = Value::Map();
    for (const std::string_view path : CreateOnlyProperties(type)) {
      const Value value = EvaluateContent(AtPath(properties, path));
      if (!value.IsNull()) replacing.Set(path, Stringified(value));
    }
    digest = Digest(replacing);
  }
  return Value::Map({{"Fn::Resource", Value::List({slot != nullptr ? slot->key : id, attribute, digest})}});
}

}  // namespace sam
