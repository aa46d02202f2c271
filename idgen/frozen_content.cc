#include "idgen/frozen_content.h"

#include <algorithm>

#include "document/text.h"
#include "document/write.h"
#include "intrinsics/symbols.h"

namespace sam {
namespace {

constexpr std::string_view kVersioned[] = {"Architectures",
                                           "CapacityProviderConfig",
                                           "Code",
                                           "DeadLetterConfig",
                                           "Description",
                                           "DurableConfig",
                                           "Environment",
                                           "EphemeralStorage",
                                           "FileSystemConfigs",
                                           "FunctionName",
                                           "Handler",
                                           "ImageConfig",
                                           "KmsKeyArn",
                                           "Layers",
                                           "LoggingConfig",
                                           "MemorySize",
                                           "PackageType",
                                           "Role",
                                           "Runtime",
                                           "RuntimeManagementConfig",
                                           "SnapStart",
                                           "TenancyConfig",
                                           "Timeout",
                                           "TracingConfig",
                                           "VpcConfig"};

constexpr std::string_view kDeployed[] = {"ApiKeySourceType",
                                          "BinaryMediaTypes",
                                          "Body",
                                          "BodyS3Location",
                                          "DisableExecuteApiEndpoint",
                                          "EndpointAccessMode",
                                          "EndpointConfiguration",
                                          "MinimumCompressionSize",
                                          "Parameters",
                                          "Policy",
                                          "SecurityPolicy"};

// Writing a default out changes nothing, and Lambda refuses to publish an unchanged function.
constexpr std::pair<std::string_view, std::string_view> kFunctionDefaults[] = {
    {"Architectures", R"(["x86_64"])"},
    {"Environment", R"({"Variables":{}})"},
    {"EphemeralStorage", R"({"Size":"512"})"},
    {"LoggingConfig", R"({"LogFormat":"Text"})"},
    {"MemorySize", R"("128")"},
    {"PackageType", R"("Zip")"},
    {"RuntimeManagementConfig", R"({"UpdateRuntimeOn":"Auto"})"},
    {"SnapStart", R"({"ApplyOn":"None"})"},
    {"Timeout", R"("3")"},
    {"TracingConfig", R"({"Mode":"PassThrough"})"},
    {"VpcConfig", R"({"SecurityGroupIds":[],"SubnetIds":[]})"}};

Value Only(const Value& properties, std::span<const std::string_view> names) {
  Value chosen = Value::Map();
  for (const Entry& entry : properties.Entries()) {
    if (IsOneOf(entry.key, names)) chosen.SetEntry(entry);
  }
  return chosen;
}

std::string SortedJson(const Value& value) { return ToJson(value, {.sort_keys = true}); }

void SortItems(Value* list) {
  if (list == nullptr || !list->IsList()) return;
  std::vector<std::pair<std::string, Value>> keyed;
  for (const Value& item : list->Items()) keyed.emplace_back(SortedJson(item), item);
  std::sort(keyed.begin(), keyed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (size_t i = 0; i < keyed.size(); ++i) list->EditItems()[i] = keyed[i].second;
}

// No list in an IAM policy has an order, and SAM fills them in the order of its hash tables.
void SortEveryList(Value& value) {
  if (IsSymbol(value)) return;
  if (value.IsList()) {
    for (Value& item : value.EditItems()) SortEveryList(item);
  }
  for (Entry& entry : value.EditEntries()) SortEveryList(entry.value);
  SortItems(&value);
}

Value CanonicalBody(const Value& value) {
  if (value.IsScalar()) return Stringified(value);
  Value result = value;
  if (value.IsList()) {
    for (Value& item : result.EditItems()) item = CanonicalBody(item);
  }
  for (Entry& entry : result.EditEntries()) {
    // A model's schema tells 5 from "5".
    if (IsOneOf(entry.key, {"definitions", "schemas", "schema"})) continue;
    entry.value = CanonicalBody(entry.value);
    if (IsOneOf(entry.key, {"x-amazon-apigateway-policy", "Policy"})) SortEveryList(entry.value);
    if (IsOneOf(entry.key, {"x-amazon-apigateway-binary-media-types", "BinaryMediaTypes", "VpcEndpointIds"})) {
      SortItems(&entry.value);
    }
  }
  return result;
}

}  // namespace

Value VersionedProperties(const Value& function_properties) { return Only(function_properties, kVersioned); }

Value DeployedProperties(const Value& api_properties) { return Only(api_properties, kDeployed); }

Value CanonicalVersion(const Value& evaluated) {
  Value content = Stringified(evaluated);
  for (const Entry& entry : evaluated.Entries()) {
    if (!content[entry.key].Truthy()) content.Erase(entry.key);
  }
  for (const auto& [name, json] : kFunctionDefaults) {
    if (content.Has(name) && SortedJson(content[name]) == json) content.Erase(name);
  }
  if (Value* network = content.EditIfPresent("VpcConfig")) {
    SortItems(network->EditIfPresent("SecurityGroupIds"));
    SortItems(network->EditIfPresent("SubnetIds"));
  }
  return content;
}

Value CanonicalDeployment(const Value& evaluated) { return CanonicalBody(evaluated); }

}  // namespace sam
