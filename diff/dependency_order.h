#pragma once

#include <vector>

#include "diff/side.h"

namespace sam::diff {

struct DependencyOrder {
  // Every resource, after those that it needs.
  std::vector<Resource*> resources;
  // One circle of resources that need each other, if there is any.
  std::vector<Resource*> cycle;
};

// Fills in `needs` and `needed_by`, from references and DependsOn.
DependencyOrder OrderByDependency(Side& side);

}  // namespace sam::diff
