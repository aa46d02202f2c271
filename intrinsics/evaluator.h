#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "document/diagnostic.h"
#include "document/value.h"
#include "intrinsics/environment.h"
#include "intrinsics/symbols.h"

namespace sam {

enum class Truth : uint8_t { kFalse, kTrue, kUnknown };

using Names = std::set<std::string, std::less<>>;

// What a result was computed from, through conditions too. A branch that was not taken does not count.
struct Dependencies {
  Names parameters{};  // Pseudo parameters too.
  Names mappings{};
  Names conditions{};
  Names resources{};
  // The parameters that have no value and could be given one; see OptionThatSupplies.
  Names missing{};
  // A NoEcho parameter took part, so the result must not be shown.
  bool secret = false;

  void Add(const Dependencies& other);
};

// The value of a Ref to a resource (`attribute` is empty) or of an Fn::GetAtt: a known value, a symbol (any map with
// one `Fn::` key will do), or nothing for the plain symbol. It may call the evaluator, but must stop its own cycles.
using ResourceLookup = std::function<std::optional<Value>(const std::string& id, const std::string& attribute)>;

struct EvaluatorOptions {
  ResourceLookup lookup{};
  // NoEcho and Parameter Store parameters stay {Ref: Name}, whatever was given for them.
  bool hide_secrets = false;
};

// Computes what CloudFormation would, as far as the environment tells. What is unknown becomes a symbol (symbols.h).
// A call that CloudFormation would refuse also stays a symbol, and is listed in problems(). Only passing a limit
// throws InputError. One evaluator serves one thread.
class Evaluator {
 public:
  // Reads the Parameters, Mappings and Conditions of `document`.
  Evaluator(Value document, Environment environment, EvaluatorOptions options = {});

  // AWS::NoValue takes its key or item with it, and alone gives null. Literals keep their kind (see Stringified) and
  // their span; the result of a call has the span of the call. Adds to `used`.
  Value Evaluate(const Value& value, Dependencies* used = nullptr);

  Truth Condition(std::string_view name, Dependencies* used = nullptr);
  // A boolean, or a symbol that is equal for conditions that test the same thing, whatever they are called.
  Value ConditionValue(std::string_view name, Dependencies* used = nullptr);
  // Whether a resource or an output exists, going by its Condition attribute.
  Truth Exists(const Value& definition, Dependencies* used = nullptr);

  const Diagnostics& problems() const { return problems_; }

 private:
  struct Decided {
    Value value;  // Null while it is being decided.
    Dependencies direct;
  };

  Value Walk(const Value& value, Dependencies& used);
  Value WalkMembers(const Value& value, Dependencies& used);
  Value Call(std::string_view name, const Value& call, Dependencies& used);
  Value CallRef(const Value& name, Dependencies& used);
  Value CallGetAtt(const Value& call, Dependencies& used);
  Value CallSub(const Value& call, Dependencies& used);
  Value CallIf(const Value& call, Dependencies& used);
  Value Parameter(const std::string& name, const Value& declaration, Dependencies& used);
  Value Refused(const Value& call, std::string problem);

  // In conditions.cc.
  Value Named(const Value& name, Dependencies& used);
  void Decide(const std::string& name);
  Value Test(const Value& expression, Dependencies& used);
  void Report(const Dependencies& direct, Dependencies* used) const;

  Value document_;
  Environment environment_;
  EvaluatorOptions options_;
  std::map<std::string, Decided, std::less<>> conditions_;
  Diagnostics problems_;
  size_t depth_ = 0;
  size_t bytes_ = 0;
};

}  // namespace sam
