#pragma once

#include <map>
#include <string>
#include <string_view>

#include "document/diagnostic.h"
#include "intrinsics/environment.h"
#include "intrinsics/evaluator.h"
#include "intrinsics/references.h"
#include "stack/stack.h"

namespace sam {

// Slot key to logical ID.
using SlotIds = std::map<std::string, std::string, std::less<>>;

// What a scheme decided for one stack.
struct Naming {
  // A slot that is left out keeps AWS's ID. Record groups that get one ID are merged; no other IDs may be equal.
  SlotIds ids{};
  // New IDs for resources that have no slot, by their logical IDs.
  Renames others{};
  // By slot key: the hash that ends a Deployment's description. Without one, the end of its ID stands there.
  std::map<std::string, std::string, std::less<>> hashes{};
  // The parameters and pseudo parameters that the IDs rest on. The output refuses other values for them.
  Names assumed{};
};

// A way to name the generated resources whose IDs depend on values. Implement it to add a scheme.
// Its functions may be called from several threads, and throw InputError for a stack that they cannot name.
class IdScheme {
 public:
  virtual ~IdScheme() = default;

  // `stack` has AWS's IDs. Under any scheme but LegacyScheme, it was made without the values of NoEcho and
  // Parameter Store parameters.
  virtual Naming Name(const Stack& stack, const Environment& environment, Diagnostics& warnings) const = 0;

  // May rewrite the SAM template before the transform, for what renaming cannot mend. `pinned` are the pins' IDs.
  virtual Value Prepare(const Value& document, const Environment& /*environment*/, const Names& /*pinned*/) const {
    return document;
  }
};

// AWS's own IDs.
const IdScheme& LegacyScheme();
// IDs from evaluated values.
const IdScheme& ResolvedScheme();

// "legacy" or "resolved". Throws InputError for any other name.
const IdScheme& SchemeNamed(std::string_view name);

}  // namespace sam
