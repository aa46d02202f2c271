#pragma once

#include <map>
#include <optional>
#include <string>

#include "project/git.h"
#include "project/git_listing.h"
#include "project/tree.h"

namespace sam {

// The files of one commit. What no commit could hold, since git ignores it or it lies outside the checkout, comes
// from the working tree.
class RevisionTree final : public Tree {
 public:
  // Throws InputError when the checkout has no such revision.
  RevisionTree(Repository repository, std::string revision, Tree& working_tree);
  RevisionTree(const RevisionTree&) = delete;
  RevisionTree& operator=(const RevisionTree&) = delete;

  const Repository& repository() const { return repository_; }

  std::optional<std::string> Read(const std::string& path) override;
  std::string NameOf(const std::string& path) const override;

 private:
  std::optional<Content> Measure(const std::string& path) override;
  const std::string& Blob(const std::string& id);

  Repository repository_;
  std::string revision_;
  Tree& working_tree_;
  GitListing listing_;
  std::map<std::string, std::string> blobs_;
};

}  // namespace sam
