#include "tools/sam-translate/command.h"

namespace sam {

std::optional<std::string> Arguments::Find(const Flag& flag) const {
  const std::span<const std::string> values = All(flag);
  if (values.empty()) return std::nullopt;
  return values.back();
}

std::span<const std::string> Arguments::All(const Flag& flag) const {
  const auto found = given.find(flag.name);
  return found == given.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::OperandAt(size_t index) const {
  return index < operands.size() ? std::optional(operands[index]) : std::nullopt;
}

std::vector<Flag> Flags(std::initializer_list<Flag> own, std::initializer_list<std::span<const Flag>> groups) {
  std::vector<Flag> flags = own;
  for (const std::span<const Flag> group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

}  // namespace sam
