#include "document/read.h"
#include "document/text.h"
#include "project/parameter_overrides.h"
#include "tools/fuzz/fuzz.h"

namespace sam {

// The lines of the first half are command-line words, and every `file://` names the second.
void Fuzz(const std::string& input) {
  const auto halves = Halves(input);
  const auto read = [&](const std::string& path, Span /*asked_at*/) {
    return ParameterFile(ReadDocument(path, halves.second), path);
  };
  Diagnostics warnings;
  const Value values = OverridesFromWords(Split(halves.first, "\n"), read, warnings);
  for (const Entry& value : values.Entries()) Require(value.value.IsScalar());
  OverridesFromSetting(read("samconfig.yaml", {}).contents, read, warnings);
}

}  // namespace sam
