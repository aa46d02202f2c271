#include "transform/iam/managed_policies.h"

#include "document/text.h"

namespace sam {
namespace {

// A line for each policy: its name, a letter for each partition that has it, and its path.
constexpr std::string_view kPolicies =
#include "transform/iam/managed_policies.generated.inc"
    ;

char LetterOf(std::string_view partition) {
  if (partition == "aws") return 'a';
  if (partition == "aws-cn") return 'c';
  if (partition == "aws-us-gov") return 'g';
  return partition == "aws-eusc" ? 'e' : '?';
}

}  // namespace

std::string AwsPolicyArn(std::string_view partition, std::string_view path_and_name) {
  return Concat("arn:", partition, ":iam::aws:policy/", path_and_name);
}

std::string FindManagedPolicy(std::string_view partition, std::string_view name) {
  if (name.find_first_of("|\n:") != std::string_view::npos) return {};
  const size_t found = kPolicies.find(Concat("\n", name, "|"));
  if (found == std::string_view::npos) return {};
  const size_t start = found + name.size() + 2;
  const std::string_view fields = kPolicies.substr(start, kPolicies.find('\n', start) - start);
  const size_t bar = fields.find('|');
  if (fields.find(LetterOf(partition)) > bar) return {};
  return AwsPolicyArn(partition, Concat(fields.substr(bar + 1), name));
}

std::string_view TracingPolicyName(std::string_view partition) {
  return partition == "aws" ? "AWSXrayWriteOnlyAccess" : "AWSXRayDaemonWriteAccess";
}

}  // namespace sam
