// Translates the template on stdin, and names each custom domain after its host name, however that is spelled.

#include <cctype>
#include <iostream>
#include <iterator>
#include <string>

#include "document/read.h"
#include "document/write.h"
#include "intrinsics/evaluator.h"
#include "transform/translate.h"

namespace {

class DomainAfterHost final : public sam::IdScheme {
 public:
  sam::Naming Name(const sam::Stack& stack, const sam::Environment& environment,
                   sam::Diagnostics& /*warnings*/) const override {
    sam::Evaluator evaluator(stack.document, environment, {.hide_secrets = true});
    sam::Naming naming;
    for (const sam::Slot& slot : stack.slots) {
      // A slot that is left out keeps AWS's ID.
      if (slot.kind != sam::SlotKind::kDomain) continue;
      const sam::Value host = evaluator.Evaluate(slot.inputs["DomainName"]);
      if (!host.IsString()) throw sam::InputError(stack.SpanOf(slot.id), "the domain name has no known value");
      std::string id = "Domain" + host.Text();
      std::erase_if(id, [](unsigned char letter) { return std::isalnum(letter) == 0; });
      naming.ids[slot.key] = id;
    }
    return naming;
  }
};

}  // namespace

int main() {
  const DomainAfterHost scheme;
  sam::Diagnostics warnings;
  try {
    const sam::Value document = sam::ReadDocument("stdin", std::string(std::istreambuf_iterator<char>(std::cin), {}));
    const sam::Stack stack =
        sam::Translate(document, {.environment = {.region = "eu-west-1"}, .scheme = &scheme}, warnings);
    std::cerr << sam::Render(warnings);
    std::cout << sam::ToJsonFile(stack.document);
  } catch (const sam::InputError& error) {
    std::cerr << sam::Render(error.diagnostics());
    return 2;
  }
}
