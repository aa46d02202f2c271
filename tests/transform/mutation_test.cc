#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>

#include "document/read.h"
#include "transform/translate.h"

namespace sam {
namespace {

std::vector<std::string> GoldenTemplates() {
  std::vector<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator("golden")) {
    if (file.path().extension() == ".yaml") paths.push_back(file.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

using Visit = std::function<void(const Value&)>;

// Calls `visit` with a copy of `node` for each way to put one stand-in in place of one value in it.
void ForEachMutant(const Value& node, const Value& stand_ins, std::mt19937& random, const Visit& visit) {
  for (const Value& kind : stand_ins.Items()) visit(kind[random() % kind.size()]);
  for (size_t i = 0; i < node.size(); ++i) {
    ForEachMutant(node.IsList() ? node[i] : node.Entries()[i].value, stand_ins, random, [&](const Value& child) {
      Value copy = node;
      (copy.IsList() ? copy.EditItems()[i] : copy.EditEntries()[i].value) = child;
      visit(copy);
    });
  }
}

TEST(Mutation, EveryWrongValueIsTranslatedOrRefusedWithAPosition) {
  const Value stand_ins = ReadYaml("stand-ins.yaml", R"(
- [~]
- [0, 7, -1.5, true]
- [[], [x], [~], [[1]], [{}]]
- [{}, {a: b}, {a: ~, b: [1]}]
- [!Ref Missing, !Ref AWS::NoValue, !If [C, a, !Ref AWS::NoValue], !If [], !Sub "${A.B}", !Sub [], !GetAtt A.B, {Ref: []}]
)");
  std::mt19937 random(1);
  size_t accepted = 0;
  size_t refused = 0;
  for (const std::string& path : GoldenTemplates()) {
    std::ifstream file(path);
    const Value document = ReadYaml(path, {std::istreambuf_iterator<char>(file), {}});
    ForEachMutant(document, stand_ins, random, [&](const Value& mutant) {
      Diagnostics warnings;
      try {
        Translate(mutant, {}, warnings);
        ++accepted;
      } catch (const InputError& failure) {
        ++refused;
        for (const Diagnostic& error : failure.diagnostics())
          ASSERT_TRUE(error.span.Known()) << path << ": " << error.message;
      }
    });
  }
  std::printf("%zu mutants accepted, %zu refused\n", accepted, refused);
  EXPECT_GT(accepted, 1000U);
  EXPECT_GT(refused, 1000U);
}

}  // namespace
}  // namespace sam
