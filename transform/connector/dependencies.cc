#include "transform/connector/dependencies.h"

#include <algorithm>

#include "intrinsics/functions.h"

namespace sam {
namespace {

// A new list, which has no span.
Value Union(const Value& ids, const Value& more) {
  Value all = Value::List();
  for (const Value& id : ids.Items()) all.Append(id);
  for (const Value& id : more.Items()) {
    if (!all.HasItem(id)) all.Append(id);
  }
  return all;
}

}  // namespace

void AddDependency(std::string_view resource_id, const std::string& policy_id, Context& context) {
  if (Value* resource = context.resources.EditIfPresent(resource_id)) {
    resource->Set("DependsOn", Union(AsList((*resource)["DependsOn"]), Value::List({policy_id})));
  }
}

std::string OnlyEventSourceMapping(std::string_view source_id, std::string_view function_id, const Context& context) {
  std::vector<std::string> found;
  for (const Entry& resource : context.resources.Entries()) {
    if (!resource.value["Type"].Is("AWS::Lambda::EventSourceMapping")) continue;
    const Value& mapping = resource.value["Properties"];
    if (ReferencedId(mapping["FunctionName"]) == function_id && ReferencedId(mapping["EventSourceArn"]) == source_id) {
      found.push_back(resource.key);
    }
  }
  return found.size() == 1 ? found.front() : "";
}

void RedirectDependencies(const std::string& connector_id, const Value& generated, Context& context) {
  const Value connector = connector_id;
  std::set<std::string> redirected_owners;
  for (Entry& resource : context.resources.EditEntries()) {
    const Value& written = resource.value["DependsOn"];
    if (written != connector && !written.HasItem(connector)) continue;
    // Compat: the resources of one SAM resource share its list, so the first takes the connector out for all of them,
    // and is the only one to get the replacements.
    const auto origin = context.origins.find(resource.key);
    const bool shared = written.IsList() && written.span().Known() && origin != context.origins.end();
    const bool first = !shared || redirected_owners.insert(origin->second.id).second;
    Value rest = AsList(written);
    std::vector<Value>& ids = rest.EditItems();
    ids.erase(std::find(ids.begin(), ids.end(), connector));
    resource.value.Set("DependsOn", first ? Union(rest, generated) : rest);
  }
}

}  // namespace sam
