#include "transform/types.h"

namespace sam {
namespace {

constexpr SamType kTypes[] = {
    {"", Phase::kOthers, nullptr},
};

}  // namespace

std::span<const SamType> SamTypes() { return kTypes; }

const SamType* FindSamType(std::string_view name) {
  for (const SamType& type : kTypes) {
    if (type.name == name) return &type;
  }
  return nullptr;
}

}  // namespace sam
