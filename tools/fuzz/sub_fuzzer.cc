#include "document/read.h"
#include "intrinsics/evaluator.h"
#include "intrinsics/functions.h"
#include "intrinsics/parameter_pass.h"
#include "tools/fuzz/fuzz.h"

namespace sam {

void Fuzz(const std::string& input) {
  const Value document = ReadYaml("t.yaml", R"(
Parameters: {A: {Type: String, Default: "${B}"}, B: {Type: String}, L: {Type: CommaDelimitedList, Default: "x,y"}}
Resources: {R: {Type: AWS::SQS::Queue}})");
  for (const Value& call : {Sub(input), Sub(input, Value::Map({{"A", Ref("B")}, {"V", Sub(input)}}))}) {
    Evaluator(document, {}).Evaluate(call);
    ParameterPass(document, {}, true).Resolve(call);
  }
}

}  // namespace sam
