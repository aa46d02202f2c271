#include "document/python2/dict.h"
#include "document/text.h"
#include "transform/api/features.h"
#include "transform/expect.h"

namespace sam {
namespace {

void MoveToComponents(Value& document, std::string_view from, std::string_view to) {
  if (!document[from].Truthy()) return;
  Value components = document["components"].Truthy() ? document["components"] : python2::Table();
  components.Set(to, document[from]);
  document.Set("components", std::move(components));
  python2::Erase(document, from);
}

void AdaptPreflight(Value& options, const std::string& path) {
  Expect(options, kMap, path);
  python2::Erase(options, "produces");
  python2::Erase(options, "consumes");
  const Value responses = options["responses"];
  if (!responses.IsNull()) Expect(responses, kMap, path + ".responses");
  if (!responses["200"].IsNull()) Expect(responses["200"], kMap, path + ".responses.200");
  if (!responses["200"]["headers"].Truthy()) return;
  Expect(responses["200"]["headers"], kMap, path + ".responses.200.headers");
  // Compat: every adaptation wraps once more, even a header that has its schema.
  for (Entry& header : options.Edit("responses").Edit("200").Edit("headers").EditEntries()) {
    header.value = python2::Table({{"schema", header.value}});
  }
}

}  // namespace

void AdaptToOpenApi3(Value& document, const Value& open_api_version) {
  if (!document["swagger"].IsNull()) return;
  if (!IsOpenApiVersion(open_api_version.IsNull() ? document["openapi"] : open_api_version)) return;
  MoveToComponents(document, "securityDefinitions", "securitySchemes");
  MoveToComponents(document, "definitions", "schemas");
  if (!document["paths"].Truthy()) return;
  Expect(document["paths"], kMap, "DefinitionBody.paths");
  for (Entry& path : document.Edit("paths").EditEntries()) {
    const std::string name = Concat("DefinitionBody.paths.", path.key);
    if (Expect(path.value, kMap, name)["options"].Truthy())
      AdaptPreflight(path.value.Edit("options"), name + ".options");
  }
}

}  // namespace sam
