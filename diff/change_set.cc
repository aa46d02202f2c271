#include "diff/change_set.h"

namespace sam {

std::string_view ActionName(Action action) {
  return action == Action::kAdd ? "Add" : action == Action::kModify ? "Modify" : "Remove";
}

std::string_view ReplacementName(Replacement replacement) {
  return replacement == Replacement::kTrue ? "True" : replacement == Replacement::kFalse ? "False" : "Conditional";
}

std::string_view PropertyChange::Property() const { return std::string_view(path).substr(0, path.find_first_of(".[")); }

}  // namespace sam
