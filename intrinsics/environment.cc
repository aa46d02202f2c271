#include "intrinsics/environment.h"

#include "document/text.h"

namespace sam {

std::string_view PartitionOf(std::string_view region) {
  static constexpr std::pair<std::string_view, std::string_view> kPrefixes[] = {
      {"cn-", "aws-cn"},        {"us-iso-", "aws-iso"},   {"us-isob", "aws-iso-b"}, {"us-gov", "aws-us-gov"},
      {"eu-isoe", "aws-iso-e"}, {"us-isof", "aws-iso-f"}, {"eusc-", "aws-eusc"}};
  const std::string lower = ToLower(region);
  for (const auto& [prefix, partition] : kPrefixes) {
    if (lower.starts_with(prefix)) return partition;
  }
  return "aws";
}

}  // namespace sam
