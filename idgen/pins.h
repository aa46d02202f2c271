#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "idgen/scheme.h"
#include "intrinsics/environment.h"
#include "stack/stack.h"

namespace sam {

inline constexpr std::string_view kPinsFileName = "sam-ids.json";

// Keeps a deployed ID for as long as its slot has the same identity or content. MakePins (transform/translate.h)
// makes them.
struct Pin {
  std::string slot;
  std::string id;
  std::string digest;   // Of the evaluated identity or content.
  std::string names{};  // The identity in words, for the reader only.
  // The stack that the pin is for. Both are empty in a pin for any stack.
  std::string stack{};
  std::string region{};
  Span span{};
};

using Pins = std::vector<Pin>;

// Throws InputError, also for a newer format. `name` is what messages call the file.
Pins ReadPins(std::string name, std::string bytes);
// The text of the file, sorted.
std::string WritePins(Pins pins);

// Adds `fresh`, each in place of an earlier pin of its slot for the same stack. Pins for any stack replace one
// another only when their digests are equal, because the others may serve other environments.
void MergePins(Pins& pins, const Pins& fresh);

// The IDs that the pins keep in this stack. Warns about an identity pin that has lapsed.
// Throws InputError when a missing value decides whether a pin holds.
SlotIds PinnedIds(const Pins& pins, const Stack& stack, const Environment& environment, Diagnostics& warnings);

}  // namespace sam
