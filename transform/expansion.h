#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "stack/slot.h"
#include "transform/context.h"
#include "transform/resource.h"

namespace sam {

// What one SAM resource turns into. References to its resources stay valid as more are added.
struct Expansion {
  Context& context;
  SamResource& owner;
  std::deque<Resource> resources{};
  // Set when the owner's own ID changes; references to it are rewritten once everything is hashed.
  std::string renamed_to{};

  // The resource that takes the owner's place: it gets the ID, DependsOn and every attribute that SAM knows.
  Resource& AddPrimary(std::string_view type);
  // Any other resource. It inherits the owner's Condition, DeletionPolicy and UpdateReplacePolicy.
  // `type` must outlive the transform, and `span` is the line that calls for it; the owner's by default.
  Resource& Add(std::string id, std::string_view type, Span span = {});

  // Records an identity slot, under the key "<owner>/<name>", and returns its ID. `written` maps the inputs of
  // that kind to what the author typed; `seen` to what AWS sees after its parameter pass, when that differs.
  std::string IdentityId(SlotKind kind, std::string_view name, std::string prefix, Value written,
                         const Value& seen = {});
  // Records a revision slot. The ID is the prefix and the preimage's hash, unless `suffix` replaces the hash.
  std::string RevisionId(SlotKind kind, std::string_view name, std::string prefix, Value written, std::string preimage,
                         std::string_view suffix = {});

  // Puts the resources into the context's output. A later resource with the same ID replaces an earlier one.
  void Commit();
};

}  // namespace sam
