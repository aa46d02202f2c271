#include "transform/source_resources.h"

#include <algorithm>

#include "document/python2/dict.h"
#include "transform/types.h"

namespace sam {
namespace {

bool HasEvent(const Value& resource, std::string_view type) {
  const std::span<const Entry> events = resource["Properties"]["Events"].Entries();
  return std::any_of(events.begin(), events.end(), [&](const Entry& event) { return event.value["Type"].Is(type); });
}

void AdoptIfPresent(Value& map, std::string_view key) {
  if (Value* value = map.EditIfPresent(key)) *value = python2::Adopt(std::move(*value));
}

void AdoptResource(Value& resource) {
  const Value type = resource["Type"];
  if (type.Is(kApiType) || type.Is(kHttpApiType)) AdoptIfPresent(resource, "Properties");
  if (!type.Is(kFunctionType) && !type.Is(kStateMachineType)) return;
  AdoptIfPresent(resource, "Condition");
  if (Value* properties = resource.EditIfPresent("Properties")) {
    AdoptIfPresent(*properties, "FunctionName");
    AdoptIfPresent(*properties, "Events");
  }
}

}  // namespace

bool UsesPython2(const Value& document) {
  const bool global_default = document["Globals"]["HttpApi"]["Auth"]["DefaultAuthorizer"].Truthy();
  const std::span<const Entry> resources = document["Resources"].Entries();
  return std::any_of(resources.begin(), resources.end(), [&](const Entry& entry) {
    const Value& resource = entry.value;
    const Value& type = resource["Type"];
    if (type.Is(kHttpApiType)) return global_default || resource["Properties"]["Auth"]["DefaultAuthorizer"].Truthy();
    if (type.Is(kFunctionType)) return HasEvent(resource, "Api") || (global_default && HasEvent(resource, "HttpApi"));
    return type.Is(kApiType) || (type.Is(kStateMachineType) && HasEvent(resource, "Api"));
  });
}

SourceResources::SourceResources(Value resources, bool python2) : resources_(Value::Map().At(resources.span())) {
  if (python2) table_.emplace();
  for (Entry& resource : resources.EditEntries()) {
    if (python2) AdoptResource(resource.value);
    Set(std::move(resource));
  }
}

void SourceResources::Set(Entry resource) {
  if (table_ && !resources_.Has(resource.key)) {
    table_->Insert({python2::Hash(resource.key), static_cast<uint32_t>(names_.size())});
    names_.push_back(resource.key);
  }
  resources_.SetEntry(std::move(resource));
}

void SourceResources::Erase(std::string_view id) {
  const auto after = std::find(names_.rbegin(), names_.rend(), id).base();
  if (table_ && after != names_.begin()) {
    table_->Erase({python2::Hash(id), static_cast<uint32_t>(after - names_.begin() - 1)});
  }
  resources_.Erase(id);
}

void SourceResources::Merge(const Value& resources) {
  if (table_) table_->Reserve(resources.size());
  for (const Entry& resource : resources.Entries()) Set(resource);
}

std::vector<std::string> SourceResources::InOrder() const {
  std::vector<std::string> ids;
  ids.reserve(resources_.size());
  if (table_) {
    std::vector<python2::Key> keys;
    table_->Keys(keys);
    for (const python2::Key key : keys) ids.push_back(names_[key.index]);
  } else {
    for (const Entry& resource : resources_.Entries()) ids.push_back(resource.key);
  }
  return ids;
}

}  // namespace sam
