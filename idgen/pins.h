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
  std::string slot;  // A slot's key, or the logical ID of a resource that has no slot.
  std::string id;
  std::string digest;   // Of the evaluated identity or content.
  std::string names{};  // The identity in words, for the reader only.
  std::string hash{};   // What ends the description of a Deployment.
  // The stack that the pin is for. Both are empty in a pin for any stack.
  std::string stack{};
  std::string region{};
  std::string account{};  // Empty when it was not known.
  Span span{};
};

using Pins = std::vector<Pin>;

// Throws InputError, also for a newer format. `name` is what messages call the file.
Pins ReadPins(std::string name, std::string bytes);
// The text of the file, sorted.
std::string WritePins(Pins pins);

// Adds `fresh`, each in place of an earlier pin of its slot for the same stack. A pin for any stack replaces none
// that differs, because that one may serve another environment. Gives the replaced pins that said something else.
Pins MergePins(Pins& pins, const Pins& fresh);

// Without a stack name or an account, the pins of every stack or account count.
bool IsForStack(const Pin& pin, const Environment& environment);

// These two take a stack that has AWS's IDs and was made without hidden values. They throw InputError when a slot
// depends on a missing value.

// Pins that give these slots these IDs, for the stack that the environment names.
Pins PinSlots(const Stack& stack, const Environment& environment, const SlotIds& ids);
// Lays the pins that hold over a scheme's naming, and reports those that have lapsed.
void ApplyPins(const Pins& pins, const Stack& stack, const Environment& environment, Naming& naming,
               Diagnostics& warnings);

// The hash that ends the description of an AWS::ApiGateway::Deployment.
std::string DeploymentHash(const Value& deployment);

}  // namespace sam
