#pragma once

#include <functional>
#include <optional>
#include <string>

#include "diff/diff.h"
#include "document/diagnostic.h"
#include "idgen/pins.h"
#include "migrate/plan.h"
#include "stack/finding.h"
#include "transform/translate.h"

namespace sam {

// A template as it was read, and how its stack was made from it.
struct Translation {
  Value source{};
  TranslateOptions options{};
};

struct PlanRequest {
  DiffSide before;
  DiffSide after;
  Method strategy = Method::kImport;
  DiffOptions diff_options{};
  Translation old_input{};
  Translation new_input{};
  // Whether `before` was read from the stack, which tells what it fetched from Parameter Store.
  bool before_is_live = false;
  // Whether the user has accepted a finding, so that it does not stand in the way.
  std::function<bool(const Finding&)> accepts{};
};

struct Migration {
  Plan plan{};
  // The two ways to keep the pinned IDs in later deploys. Each is there only when translating with it kept them all.
  std::optional<Pins> pins{};
  std::optional<std::string> snippet{};
  // What `diff` still says of the change once the resources have moved.
  Findings findings{};
  // When there is any, there is no safe plan, and the rest must not be used.
  Diagnostics obstacles{};
};

// Makes a plan and proves it with ReplayPlan. Throws InputError for a template that cannot be evaluated.
Migration PlanMigration(const PlanRequest& request);

}  // namespace sam
