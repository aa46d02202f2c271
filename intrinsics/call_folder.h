#pragma once

#include <string>
#include <string_view>

#include "document/value.h"
#include "intrinsics/evaluator.h"

namespace sam {

// Replaces each call whose arguments are known by its value, as AWS::LanguageExtensions does. Unlike the evaluator's
// symbols, what it leaves keeps the author's spelling and is valid in a template.
class CallFolder {
 public:
  CallFolder(const Value& document, const Environment& environment);

  // `exists` is whether the value will be used. Only where it surely is does a bad call throw InputError.
  Value Fold(const Value& value, Truth exists);

  Evaluator& evaluator() { return evaluator_; }
  // The parameters that stayed as they were for want of a value.
  const Names& missing() const { return missing_; }

 private:
  Value FoldMembers(const Value& value, Truth exists);
  Value FoldCall(std::string_view name, const Value& call, Truth exists);
  Value FoldRef(const Value& call, Truth exists);
  Value FoldSub(const Value& call, Truth exists);
  Value FoldIf(const Value& call, Truth exists);
  Value FoldFindInMap(const Value& call, Truth exists);

  Value document_;
  Evaluator evaluator_;
  Names missing_;
  size_t bytes_ = 0;
};

}  // namespace sam
