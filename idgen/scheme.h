#pragma once

#include <map>
#include <string>
#include <string_view>

#include "document/diagnostic.h"
#include "intrinsics/environment.h"
#include "stack/stack.h"

namespace sam {

// Slot key to logical ID.
using SlotIds = std::map<std::string, std::string, std::less<>>;

// What a scheme decided for one stack.
struct Naming {
  // A slot that is left out keeps AWS's ID. Record groups that get one ID are merged; no other IDs may be equal.
  SlotIds ids{};
  // Parameter name to the value that the IDs rest on. The output refuses any other value.
  Value assumed = Value::Map();
};

// A way to name the generated resources whose IDs depend on values. Implement it to add a scheme.
class IdScheme {
 public:
  virtual ~IdScheme() = default;

  // `stack` has AWS's IDs. Throws InputError when it cannot be named. May be called from several threads.
  virtual Naming Name(const Stack& stack, const Environment& environment, Diagnostics& warnings) const = 0;

  // Whether the transform gets the values of NoEcho parameters, which AWS's IDs can hash.
  virtual bool SeesSecrets() const { return false; }
};

// AWS's own IDs.
const IdScheme& LegacyScheme();
// IDs from evaluated values.
const IdScheme& ResolvedScheme();

// "legacy" or "resolved". Throws InputError for any other name.
const IdScheme& SchemeNamed(std::string_view name);

// Gives the slots their IDs: renames the resources and every reference to them, and adds the Rules that hold the
// assumed values. Throws InputError for an ID that is invalid or taken.
void ApplyNaming(const Naming& naming, Stack& stack);

}  // namespace sam
