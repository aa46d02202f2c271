#include "idgen/legacy_ids.h"

#include "document/text.h"
#include "idgen/hash.h"

namespace sam {
namespace {

LegacyId Hashed(std::string_view prefix, const Value& value) {
  std::string preimage = Preimage(value);
  return {Concat(prefix, IdHash(preimage)), std::move(preimage)};
}

// Compat: AWS also keeps the letters of other scripts, and then refuses the ID that they end up in.
std::string KeepLetters(std::string_view text) {
  std::string letters;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t point = TakeCodePoint(text);
    const std::string_view character = before.substr(0, before.size() - text.size());
    const bool symbol = point == 0xd7 || point == 0xf7 || (point >= 0x2000 && point < 0x3040) || point >= 0xfe00;
    if (point < 0xc0 ? IsAlphanumeric(character) : !symbol) letters += character;
  }
  return letters;
}

bool IsWord(const Value& name) { return name.Truthy() && name.IsString() && KeepLetters(name.Text()) == name.Text(); }

LegacyId StageId(std::string_view api, const Value& name) {
  if (IsWord(name)) return {Concat(api, name.Text(), "Stage")};
  return Hashed(Concat(api, "Stage"), name.Text());
}

std::string ApiMappingId(std::string_view api, std::string path) {
  std::erase_if(path, [](char c) { return c == '-' || c == '_' || c == '/'; });
  return Concat(api, path, "ApiMapping");
}

}  // namespace

LegacyId LegacyIdentityId(SlotKind kind, std::string_view prefix, const Value& inputs) {
  const Value& stage = inputs["StageName"];
  switch (kind) {
    case SlotKind::kDomain:
      return Hashed(prefix, inputs["DomainName"]);
    case SlotKind::kRecordSetGroup:
      return Hashed(prefix, inputs["Zone"]);
    case SlotKind::kSeparateRecordSetGroup:
      return Hashed(prefix, Value::List({inputs["Zone"], inputs["DomainName"]}));
    case SlotKind::kAccessAssociation:
      return Hashed(prefix, Value::List({inputs["VpcEndpointId"], inputs["DomainId"]}));
    case SlotKind::kRestStage:
      return StageId(prefix, stage);
    case SlotKind::kHttpStage:
      if (!stage.Truthy() || stage.Is("$default")) return {Concat(prefix, "ApiGatewayDefaultStage")};
      return StageId(prefix, stage);
    case SlotKind::kWebSocketStage:
      if (stage.IsNull() || stage.Is("default")) return {Concat(prefix, "DefaultStage")};
      return {Concat(prefix, stage.Text(), "Stage")};
    case SlotKind::kApiPermission:
      if (!stage.IsString()) return {Concat(prefix, "Stage")};
      return IsWord(stage) ? LegacyId{Concat(prefix, stage.Text())} : Hashed(prefix, stage);
    case SlotKind::kBasePathMapping:
      return {Concat(prefix, KeepLetters(inputs["BasePath"].Text()), "BasePathMapping")};
    case SlotKind::kApiMapping:
      return {ApiMappingId(prefix, inputs["BasePath"].Text())};
    case SlotKind::kAlias:
      return {Concat(prefix, ReplaceAll(ReplaceAll(inputs["Name"].Text(), "-", "D"), "_", "U"))};
    case SlotKind::kDeployment:
    case SlotKind::kVersion:
    case SlotKind::kLayer:
      break;
  }
  return Hashed(prefix, inputs);
}

}  // namespace sam
