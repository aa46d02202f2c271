#include "idgen/scheme.h"

#include "document/text.h"

namespace sam {
namespace {

class Legacy final : public IdScheme {
 public:
  Naming Name(const Stack& /*stack*/, const Environment& /*environment*/, Diagnostics& /*warnings*/) const override {
    return {};
  }
};

}  // namespace

const IdScheme& LegacyScheme() {
  static const Legacy scheme;
  return scheme;
}

const IdScheme& SchemeNamed(std::string_view name) {
  if (name == "legacy") return LegacyScheme();
  if (name == "resolved") return ResolvedScheme();
  throw InputError({}, Concat("there is no ID scheme `", name, "`; choose `legacy` or `resolved`"));
}

}  // namespace sam
