#pragma once

#include <string>
#include <vector>

#include "diff/diff.h"
#include "tools/sam-translate/sides.h"

namespace sam {

// OLD and NEW in one environment.
struct SidePair {
  Side before{};
  Side after{};
  // Has the operands, the overridden parameters and the importers of a live stack.
  DiffOptions options{};
  // What was assumed, for the user to read.
  std::vector<std::string> notes{};
  // About the pair itself, which no template shows.
  Findings findings{};
  // The local artifacts of NEW that are taken to be the same in OLD.
  std::vector<const Artifact*> adopted{};
  // What RestoreLostText could not restore in OLD.
  std::vector<std::string> lost_text{};
};

// Gives NEW the identity of OLD when that is live, and the parameter values that it keeps.
void InheritFromOld(SidePair& pair);

// Once both are translated: restores OLD's lost text, and takes the importers of its exports.
void MatchDeployed(SidePair& pair);

// Translates both sides; one with no document stays empty. Local code that OLD has uploaded is taken to be unchanged.
void TranslatePair(SidePair& pair, Diagnostics& warnings);

}  // namespace sam
