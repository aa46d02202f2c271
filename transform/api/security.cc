#include "transform/api/security.h"

#include <algorithm>

#include "document/python2/dict.h"
#include "document/text.h"
#include "transform/expect.h"

namespace sam {
namespace {

using python2::Table;

Value Requirement(const Value& name, const Value& scopes = {}) {
  Value requirement = Table();
  requirement.SetEntry(Entry::Keyed(name, scopes.IsNull() ? Value::List() : scopes));
  return requirement;
}

void Define(Body& body, std::string_view name, const Value& definition) {
  Value& definitions = body.EditSecurityDefinitions();
  if (!definitions.Has(name)) python2::Merge(definitions, Table({{name, definition}}));
}

// Compat: only the first requirement is looked at.
void DefineIamIfUsed(Body& body, const Value& security) {
  if (!security[0].Has("AWS_IAM")) return;
  Define(body, "AWS_IAM",
         Table({{"x-amazon-apigateway-authtype", "awsSigv4"},
                {"type", "apiKey"},
                {"name", "Authorization"},
                {"in", "header"}}));
}

Value SecurityOf(const Value& operation) {
  return operation.Has("security") ? Expect(operation["security"], kList, "security") : Value::List();
}

// Removes the requirements that name something of which `matches` is true, and returns them.
template <typename Predicate>
std::vector<Value> Extract(Value& security, const Predicate& matches) {
  std::vector<Value> extracted;
  std::vector<Value> kept;
  for (const Value& requirement : security.Items()) {
    const std::vector<std::string_view> names = Keys(Expect(requirement, kMap, "security[]"));
    (std::any_of(names.begin(), names.end(), matches) ? extracted : kept).push_back(requirement);
  }
  security.EditItems() = std::move(kept);
  return extracted;
}

void ForEachOperation(Body& body, const std::function<void(Value& operation, bool preflight)>& visit) {
  for (const Value& path : body.Paths()) {
    for (Value* item : body.PathItems(path)) {
      for (Entry& method : item->EditEntries()) {
        if (IsOneOf(method.key, {"summary", "description", "parameters"})) continue;
        for (Value* operation : Branches(method.value, path.Text())) {
          if ((*operation)[kIntegration].Truthy()) visit(*operation, ToLower(method.key) == "options");
        }
      }
    }
  }
}

}  // namespace

void DefineApiKey(Body& body) {
  Define(body, "api_key", Table({{"type", "apiKey"}, {"name", "x-api-key"}, {"in", "header"}}));
}

void RequireAuthorizer(Body& body, Value& operation, const Value& name, const Value& scopes) {
  operation.Set("security", SecurityOf(operation)).Append(Requirement(name, scopes));
  DefineIamIfUsed(body, operation["security"]);
}

void RequireApiKey(Body& body, Value& operation, bool required) {
  if (required) DefineApiKey(body);
  operation.Set("security", SecurityOf(operation)).Append(Requirement(required ? "api_key" : "api_key_false"));
}

void ApplyDefaultAuthorizer(Body& body, const Value& name, const Value& authorizers, bool on_preflight) {
  ForEachOperation(body, [&](Value& operation, bool preflight) {
    if (preflight && !on_preflight) return;
    Value security = SecurityOf(operation);
    std::vector<Value> own =
        Extract(security, [&](std::string_view key) { return key == "AWS_IAM" || authorizers.Has(key); });
    std::vector<Value>& list = security.EditItems();
    const auto none = std::find_if(list.begin(), list.end(), [](const Value& each) { return each.Has("NONE"); });
    if (none != list.end()) {
      list.erase(none);
    } else {
      if (own.empty()) own.push_back(Requirement(name, authorizers[name.Text()]["AuthorizationScopes"]));
      list.insert(list.end(), own.begin(), own.end());
    }
    // Compat: a lone NONE stays in the output.
    if (list.empty()) return;
    DefineIamIfUsed(body, security);
    operation.Set("security", std::move(security));
  });
}

void ApplyDefaultApiKey(Body& body, bool on_preflight) {
  ForEachOperation(body, [&](Value& operation, bool preflight) {
    const Value before = SecurityOf(operation);
    Value security = before;
    const std::vector<Value> own =
        Extract(security, [](std::string_view key) { return key == "api_key" || key == "api_key_false"; });
    const bool declined =
        std::any_of(own.begin(), own.end(), [](const Value& each) { return each.Has("api_key_false"); });
    if (!declined && (on_preflight || !preflight)) security.Append(Requirement("api_key"));
    if (security != before) operation.Set("security", std::move(security));
  });
}

}  // namespace sam
