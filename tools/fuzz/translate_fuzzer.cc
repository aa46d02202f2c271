#include "document/read.h"
#include "document/write.h"
#include "tools/fuzz/fuzz.h"
#include "transform/translate.h"

namespace sam {

void Fuzz(const std::string& input) {
  const Value document = ReadDocument("t.yaml", input);
  for (const IdScheme* scheme : {&LegacyScheme(), &ResolvedScheme()}) {
    Diagnostics warnings;
    Require(!ToJson(Translate(document, {.scheme = scheme}, warnings).document).empty());
  }
}

}  // namespace sam
