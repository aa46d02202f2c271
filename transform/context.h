#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "document/diagnostic.h"
#include "intrinsics/parameter_pass.h"
#include "transform/source_resources.h"
#include "transform/transform.h"

namespace sam {

// What the resources of one transform share.
struct Context {
  const Environment& environment;
  const ApplicationLocator& locate_application;
  Diagnostics& warnings;
  std::string_view partition;
  ParameterPass parameters;
  // The template's resources, with implicit APIs added and Globals merged. Events edit their APIs here.
  SourceResources source;
  Value globals;

  // The output. `resources` starts as a copy of `source`, and each expansion replaces its SAM resource there.
  Value resources{};
  Value conditions{};  // Null while the template has no such section.
  std::map<std::string, Origin, std::less<>> origins{};
  std::vector<Slot> slots{};

  Diagnostics errors{};
  std::set<std::string, std::less<>> broken{};

  // Runs a step for one resource. An error is recorded under its name, and its later steps are skipped.
  void Attempt(const std::string& id, Span span, const std::function<void()>& step);

  // Whether a list or map came whole from Globals. AWS shares one object between the resources that inherit it,
  // so an edit for one shows in the others.
  bool IsSharedGlobal(const Value& value) const;

  // The one T of this transform, for what only one construct needs to keep between resources.
  template <typename T>
  T& State() {
    static constexpr char kTag = 0;
    std::shared_ptr<void>& state = states[&kTag];
    if (!state) state = std::make_shared<T>();
    return *static_cast<T*>(state.get());
  }
  std::map<const void*, std::shared_ptr<void>> states{};
};

}  // namespace sam
