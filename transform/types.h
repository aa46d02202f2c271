#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sam {

struct Context;
struct Expansion;

inline constexpr std::string_view kApiType = "AWS::Serverless::Api";
inline constexpr std::string_view kConnectorType = "AWS::Serverless::Connector";
inline constexpr std::string_view kFunctionType = "AWS::Serverless::Function";
inline constexpr std::string_view kHttpApiType = "AWS::Serverless::HttpApi";
inline constexpr std::string_view kStateMachineType = "AWS::Serverless::StateMachine";

// Events edit their APIs, and connectors look at what the others generated, so types expand in this order.
enum class Phase : uint8_t { kFunctions, kStateMachines, kApis, kOthers, kConnectors };

// `!Ref MyApi.Stage` means the last resource of this type that MyApi generated.
struct Referable {
  std::string_view name;
  std::string_view type;
};

struct SamType {
  std::string_view name;
  Phase phase;
  // Checks the owner's properties, and adds its resources.
  void (*expand)(Expansion&);
  std::span<const Referable> referables{};
  // Runs once after every resource, for what all of this type share.
  void (*finish)(Context&) = nullptr;
};

std::span<const SamType> SamTypes();
// Null for any other type.
const SamType* FindSamType(std::string_view name);

}  // namespace sam
