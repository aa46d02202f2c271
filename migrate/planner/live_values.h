#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diff/diff.h"
#include "document/value.h"
#include "intrinsics/evaluator.h"
#include "intrinsics/references.h"
#include "migrate/plan.h"

namespace sam {

// Evaluates expressions of the deployed stack, for a time when the resources that they name are not in it.
// What the template cannot tell is read from an output that the first step adds: that gives exactly what
// CloudFormation itself would pass on, for any type.
class LiveValues {
 public:
  // New names avoid those of `goal` too, and a parameter that is a secret there is one already.
  LiveValues(const DiffSide& deployed, Value goal);

  // The text of an expression, when the template and the parameters tell it and no secret takes part.
  std::optional<Value> Known(const Value& expression) const;
  // False for nothing, AWS::NoValue and empty text.
  bool IsSet(const Value& expression) const;
  // Whether an output may show the expression's value: no secret takes part in it, nor in the name of a resource that
  // it refers to, since an ARN or a URL holds that name.
  bool CanShow(const Value& expression) const;

  // The known text, or a Ref to a look-up. `owner` is the resource whose condition the expression needs.
  Value Resolve(const Value& expression, const std::string& owner, std::string_view label);

  // Plans a stand-in for every Ref and Fn::GetAtt that names one of `leaving` from elsewhere.
  void PlanStandIns(const Names& leaving);
  // The document without those resources: the stand-ins take their place, and their parameters are declared.
  Value Detached(Value document, const Names& leaving) const;

  // The document with the outputs that the look-ups read.
  Value WithOutputs(Value document) const;
  const std::vector<Lookup>& lookups() const { return lookups_; }

 private:
  bool CanShow(const Value& expression, Names& seen) const;
  std::string FreshName(std::string_view wanted) const;
  Names UsedReferences(const Value& document) const;
  void PlanStandIn(const Reference& reference, bool used);

  Value document_;
  Environment environment_;
  Value goal_;
  Value outputs_ = Value::Map();
  Value parameters_ = Value::Map();
  Value stand_ins_ = Value::Map();  // By "Id.Attribute".
  std::vector<Lookup> lookups_;
};

}  // namespace sam
