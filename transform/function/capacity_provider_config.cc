#include "transform/function/capacity_provider_config.h"

#include <charconv>
#include <cmath>

#include "document/python2/str.h"
#include "document/text.h"
#include "transform/coerce.h"
#include "transform/expect.h"

namespace sam {
namespace {

constexpr std::string_view kConcurrency = "PerExecutionEnvironmentMaxConcurrency";
constexpr std::string_view kMemoryRatio = "ExecutionEnvironmentMemoryGiBPerVCpu";

template <typename Number>
bool Parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

// Compat: AWS casts to a whole number whatever it can, so 2.5 becomes 2; only the text "2.5" keeps its fraction.
Value CastNumber(const Value& value, std::string_view name) {
  constexpr double kLargest = 9e18;
  if (value.IsMap() || value.IsInteger()) return value;
  if (value.Is("") || value == Value::List()) return CoerceToMap(value, name);
  if (value.IsBool()) return value.Bool() ? 1 : 0;
  if (value.IsFloat() && std::fabs(value.Float()) < kLargest) return static_cast<int64_t>(value.Float());
  if (int64_t whole = 0; Parse(Trim(value.Text()), whole)) return whole;
  if (double real = 0; name == kMemoryRatio && Parse(Trim(value.Text()), real)) return real;
  Fail(value, Concat("`CapacityProviderConfig.", name, "` is ", Describe(value), "; expected a number"));
}

}  // namespace

Value LambdaCapacityProviderConfig(const Value& config) {
  CheckKeys(config, {"Arn", kConcurrency, kMemoryRatio}, "CapacityProviderConfig");
  Value arn = Required(config, "Arn", "CapacityProviderConfig");
  if (arn.IsScalar()) arn = Value(python2::Str(arn)).At(arn.span());
  Value instances = Value::Map({{"CapacityProviderArn", Expect(arn, kString | kMap, "CapacityProviderConfig.Arn")}});
  for (const std::string_view name : {kConcurrency, kMemoryRatio}) {
    if (!config[name].IsNull()) instances.Set(name, CastNumber(config[name], name).At(config[name].span()));
  }
  return Value::Map({{"LambdaManagedInstancesCapacityProviderConfig", instances}}).At(config.span());
}

}  // namespace sam
