#include "diff/dependency_order.h"

#include <algorithm>

#include "intrinsics/references.h"

namespace sam::diff {
namespace {

void Link(Side& side, bool evaluated) {
  for (Resource& resource : side.resources()) {
    resource.needs.clear();
    const Value definition = evaluated ? side.evaluator().Evaluate(resource.definition) : resource.definition;
    for (const Reference& reference : FindResourceReferences(definition)) {
      if (Resource* target = side.Find(reference.target)) resource.needs.push_back(target);
    }
    std::sort(resource.needs.begin(), resource.needs.end());
    resource.needs.erase(std::unique(resource.needs.begin(), resource.needs.end()), resource.needs.end());
  }
}

DependencyOrder Sort(std::span<Resource> resources) {
  enum State : uint8_t { kUnseen, kOpen, kDone };
  std::vector<State> states(resources.size(), kUnseen);
  const auto state = [&](const Resource* resource) -> State& {
    return states[static_cast<size_t>(resource - resources.data())];
  };
  DependencyOrder order;
  std::vector<std::pair<Resource*, size_t>> path;
  for (Resource& root : resources) {
    if (state(&root) == kUnseen) path.emplace_back(&root, 0);
    while (!path.empty()) {
      auto& [resource, followed] = path.back();
      state(resource) = kOpen;
      if (followed == resource->needs.size()) {
        state(resource) = kDone;
        order.resources.push_back(resource);
        path.pop_back();
        continue;
      }
      Resource* next = resource->needs[followed++];
      if (state(next) == kUnseen) path.emplace_back(next, 0);
      if (state(next) != kOpen || !order.cycle.empty()) continue;
      for (const auto& step : path) {
        if (step.first == next || !order.cycle.empty()) order.cycle.push_back(step.first);
      }
    }
  }
  return order;
}

}  // namespace

DependencyOrder OrderByDependency(Side& side) {
  Link(side, false);
  DependencyOrder order = Sort(side.resources());
  // The circle may run through a branch that is not taken. Evaluating everything is slower, so it comes second.
  if (!order.cycle.empty()) {
    Link(side, true);
    order = Sort(side.resources());
  }
  for (Resource& resource : side.resources()) {
    for (Resource* needed : resource.needs) needed->needed_by.push_back(&resource);
  }
  return order;
}

}  // namespace sam::diff
