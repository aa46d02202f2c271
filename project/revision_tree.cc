#include "project/revision_tree.h"

#include "document/diagnostic.h"
#include "document/text.h"
#include "project/content_digest.h"
#include "project/disk.h"
#include "project/paths.h"

namespace sam {
namespace {

std::string_view WayOut(std::string_view revision, int status) {
  if (status == kCannotStart) return "install git, or name two files";
  if (revision == "HEAD") return "commit the deployed template first, or name two files";
  if (Contains(revision, "..")) return "name each end of a range by itself: `git:OLD git:NEW`";
  return "in a shallow clone, fetch the revision first";
}

}  // namespace

RevisionTree::RevisionTree(Repository repository, std::string revision, Tree& working_tree)
    : repository_(std::move(repository)), revision_(std::move(revision)), working_tree_(working_tree) {
  const ProcessResult listed = repository_.Try({"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", revision_});
  if (listed.status != 0) {
    throw InputError({{.message = Concat("cannot read the git revision `", revision_, "`: ", Trim(listed.errors)),
                       .help = std::string(WayOut(revision_, listed.status))}});
  }
  listing_.Add(listed.output, 2);
  listing_.read_link = [this](const std::string& /*path*/, const GitEntry& link) { return Blob(link.id); };
}

const std::string& RevisionTree::Blob(const std::string& id) {
  if (!blobs_.contains(id)) blobs_.emplace(id, repository_.Run({"cat-file", "blob", id}));
  return blobs_.at(id);
}

std::optional<std::string> RevisionTree::Read(const std::string& path) {
  const std::optional<std::string> inner = repository_.Inside(path);
  if (!inner) return working_tree_.Read(path);
  const std::string target = listing_.Resolve(*inner);
  if (LeavesFolder(target)) return working_tree_.Read(JoinPath(repository_.root(), target));
  if (const std::string above = listing_.SubmoduleAbove(target); !above.empty()) {
    const std::string object = Concat(listing_.entries.at(above).id, ":.", target.substr(above.size()));
    ProcessResult shown = repository_.Try({"-C", above, "cat-file", "blob", object});
    return shown.status == 0 ? std::optional(std::move(shown.output)) : std::nullopt;
  }
  if (const auto found = listing_.entries.find(target); found != listing_.entries.end()) return Blob(found->second.id);
  return RealPath(path) && repository_.Ignores(target) ? working_tree_.Read(path) : std::nullopt;
}

std::string RevisionTree::NameOf(const std::string& path) const {
  return repository_.Inside(path) ? Concat(revision_, ":", path) : path;
}

std::optional<Content> RevisionTree::Measure(const std::string& path) {
  const std::optional<std::string> inner = repository_.Inside(path);
  if (!inner) return working_tree_.ContentOf(path).value_or(UntrackedContent(path));
  FileIds ids;
  for (const ListedFile& file : listing_.FilesOf(*inner))
    ids.emplace_back(file.name, listing_.entries.at(file.path).id);
  return ids.empty() ? UntrackedContent(*inner) : Content{DigestOf(std::move(ids))};
}

}  // namespace sam
