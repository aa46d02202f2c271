#include "migrate/plan_folder.h"
#include "tools/fuzz/fuzz.h"

namespace sam {

namespace {

// plan.json is the first half of the input, and every other file the second.
class Folder : public Files {
 public:
  explicit Folder(const std::string& input) : halves_(Halves(input)) {}

  std::optional<std::string> Read(const std::string& path) override {
    return path.ends_with(kPlanFile) ? halves_.first : halves_.second;
  }
  void Write(const std::string& /*path*/, std::string_view /*contents*/) override {}
  void Remove(const std::string& /*path*/) override {}
  std::vector<std::string> List(const std::string& /*folder*/) override { return {}; }

 private:
  std::pair<std::string, std::string> halves_;
};

}  // namespace

void Fuzz(const std::string& input) {
  Folder folder(input);
  WritePlan(ReadPlan("plan", folder), "plan", folder);
}

}  // namespace sam
