#include <set>

#include "document/python2/dict.h"
#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/api/features.h"
#include "transform/expect.h"

namespace sam {
namespace {

using python2::Table;

constexpr std::string_view kAnyOrigin = "'*'";

Value MethodsAt(const Value& item) {
  if (item.Has(kAnyMethod)) return "'DELETE,GET,HEAD,OPTIONS,PATCH,POST,PUT'";
  std::set<std::string> methods = {"OPTIONS"};
  for (const Entry& method : item.Entries()) methods.insert(ToUpper(method.key));
  return Concat("'", Join(std::vector<std::string>(methods.begin(), methods.end()), ","), "'");
}

Value Preflight(const Value& cors, const Value& methods) {
  Value values = Table();
  Value headers = Table();
  const auto add = [&](std::string_view name, const Value& value, std::string_view type = "string") {
    values.Set(Concat("method.response.header.Access-Control-", name), value);
    headers.Set(Concat("Access-Control-", name), Value::Map({{"type", type}}));
  };
  add("Allow-Origin", cors["AllowOrigin"]);
  if (cors["AllowHeaders"].Truthy()) add("Allow-Headers", cors["AllowHeaders"]);
  add("Allow-Methods", methods);
  if (!cors["MaxAge"].IsNull()) add("Max-Age", cors["MaxAge"], "integer");
  if (cors["AllowCredentials"].Bool()) add("Allow-Credentials", "'true'");
  const Value reply = Table({{"statusCode", "200"},
                             {"responseParameters", values},
                             {"responseTemplates", Value::Map({{"application/json", "{}\n"}})}});
  return Table({
      {"summary", "CORS support"},
      {"consumes", Value::List({"application/json"})},
      {"produces", Value::List({"application/json"})},
      {kIntegration, Table({{"type", "mock"},
                            {"requestTemplates", Value::Map({{"application/json", "{\n  \"statusCode\" : 200\n}\n"}})},
                            {"responses", Table({{"default", reply}})}})},
      {"responses",
       Table({{"200", Table({{"description", "Default response for CORS method"}, {"headers", headers}})}})},
  });
}

}  // namespace

void AddCors(const Value& cors, RestDefinition& definition) {
  if (!cors.Truthy()) return;
  Value settings = cors.IsString() || IsIntrinsic(cors) ? Value::Map({{"AllowOrigin", cors}}) : cors;
  CheckKeys(settings, {"AllowCredentials", "AllowHeaders", "AllowMethods", "AllowOrigin", "MaxAge"}, "Cors");
  if (!settings.Has("AllowOrigin")) settings.Set("AllowOrigin", kAnyOrigin);
  if (settings["AllowCredentials"].Bool() && settings["AllowOrigin"].Is(kAnyOrigin)) {
    Fail(cors["AllowCredentials"], "browsers send no credentials to the origin `'*'`; name one in `Cors.AllowOrigin`");
  }
  Body& body = definition.Edit("Cors");
  body.Round([&] {
    // API Gateway takes /a and /a/ for one resource, so only the first in table order gets a preflight.
    std::set<std::string> covered;
    for (const Value& path : body.Paths()) {
      if (!covered.insert(path.Text().substr(0, path.Text().find_last_not_of('/') + 1)).second) continue;
      Value methods = settings["AllowMethods"];
      for (Value* item : body.PathItems(path)) {
        if (item->Has("options")) continue;
        if (!settings["AllowOrigin"].Truthy()) Fail(settings["AllowOrigin"], "`Cors.AllowOrigin` is empty");
        // Compat: the methods of an Fn::If's first branch also serve its second.
        if (!methods.Truthy()) methods = MethodsAt(*item);
        item->Set("options", Preflight(settings, methods));
      }
    }
  });
}

}  // namespace sam
