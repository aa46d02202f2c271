#include "document/read.h"
#include "document/scalar.h"
#include "document/write.h"
#include "tools/fuzz/fuzz.h"

namespace sam {

// However a scalar is typed, it must survive a trip through either format.
void Fuzz(const std::string& input) {
  const Value list = Value::List({TypePlainScalar(input), input});
  const std::string json = ToJson(list);
  const std::string yaml = ToYaml(list);
  Require(ToJson(ReadYaml("out.yaml", yaml)) == json);
}

}  // namespace sam
