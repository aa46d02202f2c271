#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "document/value.h"

namespace sam {

// An identity ID must stay the same for as long as the thing that it names does.
// A revision ID must change exactly when the content does.
enum class IdClass : uint8_t { kIdentity, kRevision };

// Which formula makes the ID. Each comment lists the slot's inputs; one that the author left out is null or absent.
enum class SlotKind : uint8_t {
  kDeployment,              // Body (or its S3 location), OpenApiVersion, Domain, FunctionNames, AlwaysDeploy
  kVersion,                 // The function's properties that SAM hashes, by their SAM names
  kLayer,                   // The layer's properties
  kDomain,                  // DomainName
  kRecordSetGroup,          // Zone
  kSeparateRecordSetGroup,  // Zone, DomainName
  kAccessAssociation,       // VpcEndpointId, DomainId (the logical ID of the owner's domain)
  kRestStage,               // StageName
  kHttpStage,               // StageName
  kWebSocketStage,          // StageName
  kApiPermission,           // StageName
  kBasePathMapping,         // BasePath
  kApiMapping,              // BasePath
  kAlias,                   // Name
};

// A generated logical ID that depends on a value in the template.
struct Slot {
  SlotKind kind{};
  // Names the slot under every scheme and spelling, and is unique in a stack: "Api/Domain", "Fn/Events/Get/Permission".
  // The mappings of a BasePath list end in their index. APIs that share a record group each have a slot for it.
  std::string key;
  std::string owner;   // The SAM resource's logical ID, as written.
  std::string prefix;  // The fixed start of the ID.
  // A map of what the formula takes, as the author wrote it: before SAM's parameter pass, with spans.
  Value inputs;
  std::string preimage;  // The exact text that SAM hashed; empty when the ID holds no hash. May hold a secret.
  std::string legacy_id;
  std::string id;  // In the stack's document.
};

IdClass ClassOf(SlotKind kind);
std::string_view ClassName(IdClass id_class);

// Whether the ID hashes a placeholder location, and so will differ once the template is packaged.
bool IsProvisional(const Slot& slot);

}  // namespace sam
