#pragma once

#include <span>
#include <string>
#include <vector>

#include "document/value.h"
#include "project/artifacts.h"

namespace sam {

// No upload location can be computed from source, so each artifact of `document` takes the one that its counterpart
// has in `deployed`, a packaged or a processed template. Returns the artifacts that had one.
std::vector<const Artifact*> AdoptDeployedLocations(const Value& deployed, std::span<const Artifact> artifacts,
                                                    Value& document);

// A template that was copied out of its project, say by `git show`, names paths that are not beside it. Each takes the
// placeholder of the artifact of `document` with the same path, else one of its own. Returns the artifacts that gave
// one.
std::vector<const Artifact*> LendLocations(const Value& document, std::span<const Artifact> artifacts, Value& copied);

// Takes out of each resource's Metadata what `sam package` put there.
void DropPackagingMetadata(Value& document);

}  // namespace sam
