#include "transform/function/capacity_provider_config.h"

#include "document/python2/str.h"
#include "document/text.h"
#include "transform/coerce.h"
#include "transform/expect.h"

namespace sam {
namespace {

constexpr std::string_view kConcurrency = "PerExecutionEnvironmentMaxConcurrency";
constexpr std::string_view kMemoryRatio = "ExecutionEnvironmentMemoryGiBPerVCpu";

// Compat: AWS casts to a whole number whatever it can, so 2.5 becomes 2; only the text "2.5" keeps its fraction.
Value CastNumber(const Value& value, std::string_view name) {
  const std::string path = Concat("CapacityProviderConfig.", name);
  if (value.IsMap() || value.Is("") || value == Value::List()) return CoerceToMap(value, path);
  const bool fraction = name == kMemoryRatio && value.Text().find_first_of(".eE") != std::string::npos;
  return fraction ? CoerceToFloat(value, path) : CoerceToInteger(value, path);
}

}  // namespace

Value LambdaCapacityProviderConfig(const Value& config) {
  CheckKeys(config, {"Arn", kConcurrency, kMemoryRatio}, "CapacityProviderConfig");
  Value arn = Required(config, "Arn", "CapacityProviderConfig");
  if (arn.IsScalar()) arn = Value(python2::Str(arn)).At(arn.span());
  Value instances = Value::Map({{"CapacityProviderArn", Expect(arn, kString | kMap, "CapacityProviderConfig.Arn")}});
  for (const std::string_view name : {kConcurrency, kMemoryRatio}) {
    if (!config[name].IsNull()) instances.Set(name, CastNumber(config[name], name));
  }
  return Value::Map({{"LambdaManagedInstancesCapacityProviderConfig", instances}}).At(config.span());
}

}  // namespace sam
