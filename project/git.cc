#include "project/git.h"

#include <unistd.h>

#include "document/diagnostic.h"
#include "document/text.h"
#include "project/disk.h"
#include "project/paths.h"

namespace sam {
namespace {

// Resolves the links in as much of an absolute path as exists.
std::string Physical(const std::string& path) {
  std::string existing = path;
  std::optional<std::string> real;
  while (!(real = RealPath(existing)) && existing != "/") existing = FolderOf(existing);
  return JoinPath(real.value_or("/"), Concat("./", path.substr(existing.size())));
}

}  // namespace

Repository::Repository(std::string root, std::string here, ProcessRunner& runner)
    : root_(std::move(root)), here_(std::move(here)), runner_(&runner) {}

std::optional<Repository> Repository::Around(const std::string& path, ProcessRunner& runner) {
  const std::string here = RealPath(".").value_or("/");
  for (std::string folder = Physical(JoinPath(here, path));; folder = FolderOf(folder)) {
    if (access(JoinPath(folder, ".git").c_str(), F_OK) == 0) return Repository(folder, here, runner);
    if (folder == "/") return std::nullopt;
  }
}

std::optional<std::string> Repository::Inside(const std::string& path) const {
  // Links inside the checkout are left alone, since each revision has its own.
  const std::string absolute = JoinPath(here_, path);
  if (std::string inner = RelativePath(root_, absolute); !LeavesFolder(inner)) return inner;
  if (std::string inner = RelativePath(root_, Physical(absolute)); !LeavesFolder(inner)) return inner;
  return std::nullopt;
}

std::string Repository::Outside(const std::string& inner) const { return RelativePath(here_, JoinPath(root_, inner)); }

ProcessResult Repository::Try(std::vector<std::string> words, std::string input) const {
  words.insert(words.begin(), {"git", "-C", root_});
  // A partial clone would fetch what it lacks, and `status` would write the index.
  return runner_->Run({.words = std::move(words),
                       .input = std::move(input),
                       .variables = {"GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0"}});
}

std::string Repository::Run(std::vector<std::string> words, std::string input) const {
  ProcessResult result = Try(std::move(words), std::move(input));
  if (result.status != 0) throw InputError({}, Concat("git failed in `", root_, "`: ", Trim(result.errors)));
  return std::move(result.output);
}

bool Repository::Ignores(const std::string& inner) const {
  // With a slash, a pattern for folders matches one that has not been built yet.
  return Try({"check-ignore", "-z", "--stdin"}, Concat("./", inner, '\0', "./", inner, '/', '\0')).status == 0;
}

}  // namespace sam
