#pragma once

#include <string_view>

namespace sam {

struct RuleDescription {
  std::string_view name;
  std::string_view summary;
};

// Every rule that a `diff` report can hold.
inline constexpr RuleDescription kDiffRules[] = {
    {"name-collision", "A resource is created while the stack still holds its unique name."},
    {"id-churn", "A resource moves to another logical ID, and so is created anew."},
    {"replacement", "A create-only property changes."},
    {"data-loss", "A resource that holds data is deleted."},
    {"stale-version", "A function or state machine changes, but its alias keeps the old version."},
    {"stale-deployment", "An API changes, but gets no new deployment."},
    {"duplicate-version", "A version is requested for something that did not change."},
    {"update-refused", "CloudFormation or the service refuses the update."},
    {"endpoint-removed", "An address or key that clients hold is deleted."},
    {"migration-under-way", "The deployed stack is between two steps of a migration."},
    {"policy-overwrite", "One queue or topic policy overwrites another."},
    {"export-changed", "An export goes away or changes its value."},
    {"default-ignored", "A parameter's default changes, but the stack keeps its value."},
    {"undetermined", "An unknown value decides whether another rule applies."},
    {"unused-acknowledgement", "An acknowledgement matches no finding."},
};

}  // namespace sam
