// Translates the template on stdin, and names each custom domain after its API instead of a hash.

#include <iostream>
#include <iterator>
#include <string>

#include "document/read.h"
#include "document/write.h"
#include "transform/translate.h"

namespace {

class DomainAfterApi final : public sam::IdScheme {
 public:
  sam::Naming Name(const sam::Stack& stack, const sam::Environment& /*environment*/,
                   sam::Diagnostics& /*warnings*/) const override {
    // A slot that is left out keeps AWS's ID.
    sam::Naming naming;
    for (const sam::Slot& slot : stack.slots) {
      if (slot.kind == sam::SlotKind::kDomain) naming.ids[slot.key] = slot.owner + "Domain";
    }
    return naming;
  }
};

}  // namespace

int main() {
  const DomainAfterApi scheme;
  sam::Diagnostics warnings;
  try {
    const sam::Value document = sam::ReadDocument("stdin", std::string(std::istreambuf_iterator<char>(std::cin), {}));
    const sam::Stack stack = sam::Translate(document, {.environment = {.region = "eu-west-1"}, .scheme = &scheme}, warnings);
    std::cerr << sam::Render(warnings);
    std::cout << sam::ToJsonFile(stack.document);
  } catch (const sam::InputError& error) {
    std::cerr << sam::Render(error.diagnostics());
    return 2;
  }
}
