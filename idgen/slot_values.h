#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "document/value.h"
#include "intrinsics/evaluator.h"
#include "stack/stack.h"

namespace sam {

// What a slot's ID stands for, whatever its spelling.
struct SlotValue {
  // Of an identity slot, its evaluated inputs. Of a revision slot, the content that it freezes.
  Value value;
  Dependencies used;
  std::string digest;  // 40 hex digits.
};

// Evaluates the slots of a stack that still has AWS's IDs. Secrets and Parameter Store values stay symbols.
// In a Deployment, so do the account and the stack's name: SAM puts them in every body, and they never change.
class SlotValues {
 public:
  // `stack` must outlive this.
  SlotValues(const Stack& stack, const Environment& environment);
  SlotValues(const SlotValues&) = delete;
  SlotValues& operator=(const SlotValues&) = delete;

  const SlotValue& Of(const Slot& slot);
  // The ID under the resolved scheme.
  std::string IdOf(const Slot& slot);
  Truth Exists(const Slot& slot, Dependencies* used = nullptr);
  // Whether its ID or content, a layer's included, holds a placeholder location.
  bool IsUnpackaged(const Slot& slot);
  // Throws InputError, once for each missing value that a slot which may exist depends on. `purpose` starts the
  // message.
  void RequireValues(const std::vector<Slot>& slots, std::string_view purpose);

 private:
  SlotValue Identity(const Slot& slot);
  SlotValue Revision(const Slot& slot);
  std::optional<Value> Lookup(const std::string& id, const std::string& attribute);
  Value Referent(const std::string& id, const std::string& attribute);
  EvaluatorOptions ContentOptions();
  Value EvaluateContent(const Value& value);
  const Slot* SlotOf(std::string_view id) const;

  struct Found {
    std::optional<Value> value;  // Nothing while it is being found.
    Dependencies used;
  };

  const Stack& stack_;
  int64_t now_;
  Evaluator identities_;
  Evaluator contents_;
  Evaluator deployments_;
  std::map<std::string_view, const Slot*> slots_by_id_;
  std::map<std::string, SlotValue> values_;
  std::map<std::tuple<bool, std::string, std::string>, Found> referents_;
  Dependencies* used_ = nullptr;  // Of the content that is being evaluated.
  bool in_deployment_ = false;
};

}  // namespace sam
