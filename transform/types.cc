#include "transform/types.h"

#include "transform/api/rest_api.h"

namespace sam {
namespace {

constexpr SamType kTypes[] = {
    {kApiType, Phase::kApis, ExpandRestApi, kRestApiReferables},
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
