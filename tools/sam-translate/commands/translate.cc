#include <cstdlib>
#include <ctime>

#include "document/read.h"
#include "document/text.h"
#include "document/write.h"
#include "project/parameter_overrides.h"
#include "tools/sam-translate/shared_flags.h"
#include "transform/transform.h"

namespace sam {
namespace {

constexpr Flag kOutputFlag{"--output-template", "FILE", "Where to write the result", "transformed-template.json"};
constexpr Flag kStdoutFlag{"--stdout", "", "Print the result instead of writing a file"};
constexpr Flag kFormatFlag{"--format", "json|yaml", "The format of the result", "json"};

int RunTranslate(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const auto read = [&](const std::string& path, Span asked_at) {
    std::optional<std::string> bytes = invocation.disk.Read(path);
    if (!bytes) throw InputError(asked_at, Concat("there is no file `", path, "`"));
    return ReadDocument(path, std::move(*bytes));
  };
  Diagnostics warnings;
  const std::optional<std::string> epoch = EnvironmentVariable("SOURCE_DATE_EPOCH");
  const Environment environment{.region = arguments.Find(kRegionFlag).value_or("us-east-1"),
                                .account_id = arguments.Find(kAccountIdFlag),
                                .stack_name = arguments.Find(kStackNameFlag),
                                .parameters = OverridesFromWords(arguments.All(kOverridesFlag), read, warnings),
                                .now = epoch ? std::atoll(epoch->c_str()) : std::time(nullptr)};
  const Stack stack =
      Transform(read(arguments.Find(kTemplateFileFlag).value_or("template.yaml"), {}), environment, warnings);
  invocation.console.Report(warnings);
  const std::string text = arguments.Get(kFormatFlag) == "yaml" ? ToYaml(stack.document) : ToJsonFile(stack.document);
  if (arguments.Has(kStdoutFlag)) {
    invocation.console.Print(text);
  } else {
    invocation.disk.Write(arguments.Get(kOutputFlag), text);
  }
  return kExitFine;
}

}  // namespace

Command TranslateCommand() {
  return {.name = "translate",
          .summary = "Translate a SAM template to CloudFormation; the default command",
          .flags = Flags({kTemplateFileFlag, kOutputFlag, kStdoutFlag, kFormatFlag}, {kEnvironmentFlags, kIdFlags}),
          .examples = {{"Print what CloudFormation will see", "sam-translate --template-file template.yaml --stdout"}},
          .run = RunTranslate};
}

}  // namespace sam
