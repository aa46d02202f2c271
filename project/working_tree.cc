#include "project/working_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>

#include "document/diagnostic.h"
#include "document/text.h"
#include "idgen/hash.h"
#include "project/content_digest.h"
#include "project/disk.h"
#include "project/paths.h"

namespace sam {
namespace {

std::string LinkTarget(const std::string& path) {
  char target[PATH_MAX];
  const ssize_t size = readlink(path.c_str(), target, sizeof target);
  return {target, size > 0 ? static_cast<size_t>(size) : 0};
}

// Brings the index up to date with a path that `git status` lists.
void Refresh(GitListing& listing, const std::string& root, std::string path) {
  const bool is_checkout = path.ends_with('/') || listing.SubmoduleAbove(path) == path;
  if (path.ends_with('/')) path.pop_back();
  const std::string absolute = JoinPath(root, path);
  struct stat status {};
  const bool exists = lstat(absolute.c_str(), &status) == 0;
  if (exists && is_checkout) {
    listing.entries[path] = {GitEntry::Kind::kSubmodule};
  } else if (exists && S_ISLNK(status.st_mode)) {
    const std::string target = LinkTarget(absolute);
    listing.entries[path] = {GitEntry::Kind::kLink, Sha1(Concat("blob ", target.size(), '\0', target))};
  } else if (exists && S_ISREG(status.st_mode)) {
    listing.entries[path] = {GitEntry::Kind::kFile};
  } else {
    listing.entries.erase(path);
  }
}

std::string QuoteForGit(std::string_view path) {
  return Concat('"', ReplaceAll(ReplaceAll(ReplaceAll(path, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"), "\"\n");
}

// Git hashes the edited files itself, so that its line-ending rules and filters apply as they do to a commit.
void HashEdited(const Repository& repository, const std::vector<ListedFile>& files, GitListing& listing) {
  std::string paths;
  std::vector<GitEntry*> edited;
  for (const ListedFile& file : files) {
    GitEntry& entry = listing.entries.at(file.path);
    if (!entry.id.empty()) continue;
    if (entry.kind == GitEntry::Kind::kSubmodule) {
      entry.id = DigestOnDisk(JoinPath(repository.root(), file.path)).value_or("");
    } else {
      paths += QuoteForGit(file.path);
      edited.push_back(&entry);
    }
  }
  if (edited.empty()) return;
  const std::vector<std::string> ids = Split(repository.Run({"hash-object", "--stdin-paths"}, paths), "\n");
  for (size_t index = 0; index < edited.size(); ++index) edited[index]->id = ids.at(index);
}

}  // namespace

std::optional<std::string> WorkingTree::Read(const std::string& path) {
  if (!IsStream(path)) return Disk().Read(path);
  if (!devices_.contains(path)) devices_[path] = Disk().Read(path);
  return devices_[path];
}

GitListing& WorkingTree::ListingOf(const Repository& repository) {
  const auto [found, is_new] = listings_.try_emplace(repository.root());
  GitListing& listing = found->second;
  if (!is_new) return listing;
  listing.read_link = [root = repository.root()](const std::string& path, const GitEntry& /*link*/) {
    return LinkTarget(JoinPath(root, path));
  };
  const ProcessResult index = repository.Try({"ls-files", "--stage", "-z"});
  // Without a git that works, nothing is known to be ignored.
  if (index.status != 0 && !compared_) return listing;
  listing.Add(index.output, 1);
  const std::string status = repository.Run(
      {"status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=none"});
  for (const std::string& record : Split(status, std::string_view("\0", 1))) {
    // The second letter compares the working tree with the index.
    if (record.size() > 3 && record[1] != ' ') Refresh(listing, repository.root(), record.substr(3));
  }
  return listing;
}

std::optional<Content> WorkingTree::Measure(const std::string& path) {
  const bool exists = RealPath(path).has_value();
  if (!exists && !compared_) return std::nullopt;
  const std::optional<Repository> repository = compared_ ? compared_ : Repository::Around(path, runner_);
  if (const std::optional<std::string> inner = repository ? repository->Inside(path) : std::nullopt) {
    GitListing& listing = ListingOf(*repository);
    const std::vector<ListedFile> files = listing.FilesOf(*inner);
    HashEdited(*repository, files, listing);
    FileIds ids;
    for (const ListedFile& file : files) ids.emplace_back(file.name, listing.entries.at(file.path).id);
    if (!ids.empty()) return Content{DigestOf(std::move(ids))};
    if (compared_ && (exists || repository->Ignores(*inner))) return UntrackedContent(*inner);
  }
  const std::optional<std::string> digest = DigestOnDisk(path);
  return digest ? std::optional(Content{*digest}) : std::nullopt;
}

}  // namespace sam
