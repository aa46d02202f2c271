#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transform/api/body.h"
#include "transform/context.h"

namespace sam {

// What a REST API collects from its events before it is expanded itself.
class RestDefinition {
 public:
  explicit RestDefinition(Value document) : document_(std::move(document)) {}

  bool HasBody() const { return body_ || document_.Truthy(); }
  // Throws InputError unless the body is OpenAPI that SAM can edit. `feature` is the property that needs that.
  Body& Edit(std::string_view feature);
  // For edits that AWS makes outside a round.
  Value& Document();

  // For each event of a named function, its FunctionName: as written, and as the Deployment's hash takes it.
  std::vector<Value> function_names;
  std::string function_names_text;

 private:
  Value document_;
  std::optional<Body> body_;
};

RestDefinition& DefinitionOf(const std::string& api_id, Context& context);

}  // namespace sam
