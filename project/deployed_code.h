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

// Takes out of each resource's Metadata what `sam package` put there.
void DropPackagingMetadata(Value& document);

}  // namespace sam
