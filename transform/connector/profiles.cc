#include "transform/connector/profiles.h"

namespace sam {
namespace {

#include "transform/connector/profiles.generated.inc"

}  // namespace

const ConnectableType* FindConnectableType(std::string_view name) {
  for (const ConnectableType& type : kTypes) {
    if (type.name == name) return &type;
  }
  return nullptr;
}

std::span<const Profile> ConnectorProfiles() { return kProfiles; }

}  // namespace sam
