#include "transform/conditions.h"

#include <algorithm>

#include "document/text.h"
#include "intrinsics/functions.h"

namespace sam {

void AddAnyOfCondition(Value& conditions, const std::string& name, std::vector<std::string> others) {
  constexpr size_t kMostOperands = 10;
  // Each link takes ten names from the front of the queue, and joins its back.
  size_t links_left = (others.size() - 2) / (kMostOperands - 1);
  for (size_t next = 0; next + 1 < others.size(); --links_left) {
    Value operands;
    for (const size_t end = std::min(next + kMostOperands, others.size()); next < end; ++next) {
      operands.Append(ConditionRef(others[next]));
    }
    others.push_back(links_left > 0 ? Concat(name, links_left) : name);
    conditions.Set(others.back(), Value::Map({{"Fn::Or", operands}}));
  }
}

}  // namespace sam
