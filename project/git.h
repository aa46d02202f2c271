#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/process.h"

namespace sam {

// A git checkout, reached through the user's own `git`, which is never let onto the network.
class Repository {
 public:
  // The checkout that holds the path, which need not exist. Starts no process.
  static std::optional<Repository> Around(const std::string& path, ProcessRunner& runner);

  // Absolute.
  const std::string& root() const { return root_; }
  // The path as seen from the root, which is itself "."; nothing when it lies outside.
  std::optional<std::string> Inside(const std::string& path) const;
  // The reverse: as seen from the working directory.
  std::string Outside(const std::string& inner) const;
  // Nothing when it is not checked out.
  std::optional<Repository> Submodule(const std::string& inner) const;

  // Both run in the root.
  ProcessResult Try(std::vector<std::string> words, std::string input = {}) const;
  // Returns the output, or throws InputError with git's own message.
  std::string Run(std::vector<std::string> words, std::string input = {}) const;

  bool Ignores(const std::string& inner) const;
  // What the revision calls a file of the working tree, when git sees it as renamed since.
  std::optional<std::string> EarlierName(const std::string& revision, const std::string& inner) const;

 private:
  Repository(std::string root, std::string here, ProcessRunner& runner);

  std::string root_;
  std::string here_;
  ProcessRunner* runner_;
};

// The records that a git command writes under `-z`.
std::vector<std::string> SplitRecords(std::string_view output);

}  // namespace sam
