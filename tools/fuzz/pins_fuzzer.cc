#include "idgen/pins.h"
#include "tools/fuzz/fuzz.h"

namespace sam {

void Fuzz(const std::string& input) {
  const Pins pins = ReadPins("sam-ids.json", input);
  Require(ReadPins("again.json", WritePins(pins)).size() == pins.size());
}

}  // namespace sam
