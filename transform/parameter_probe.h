#pragma once

#include <map>
#include <optional>
#include <string>

#include "transform/translate.h"

namespace sam {

// Finds out which parameters AWS's IDs follow by trying other values, so that it cannot disagree with the transform.
class ParameterProbe {
 public:
  ParameterProbe(Value document, Environment environment);

  // Whether another value of the parameter gives the slot another legacy ID. Nothing when SAM refuses that value.
  std::optional<bool> Moves(const Slot& slot, const std::string& parameter);

 private:
  SlotIds IdsWithAnotherValue(const std::string& parameter) const;

  Value document_;
  Environment environment_;
  std::map<std::string, SlotIds> probed_;
};

}  // namespace sam
