#include "project/paths.h"

#include <vector>

#include "document/text.h"

namespace sam {

std::string FolderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

bool IsStream(std::string_view path) {
  return IsOneOf(path, {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) ||
         IsOneOf(FolderOf(path), {"/dev/fd", "/proc/self/fd"});
}

std::string BaseOf(std::string_view path) { return IsStream(path) ? "." : FolderOf(path); }

std::string JoinPath(std::string_view folder, std::string_view path) {
  const std::string whole = path.starts_with('/') ? std::string(path) : Concat(folder, "/", path);
  const bool absolute = whole.starts_with('/');
  std::vector<std::string> parts;
  for (std::string& part : Split(whole, "/")) {
    if (part.empty() || part == ".") continue;
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".." || !absolute) {
      parts.push_back(std::move(part));
    }
  }
  return parts.empty() && !absolute ? "." : Concat(absolute ? "/" : "", Join(parts, "/"));
}

std::string RelativePath(std::string_view from, std::string_view to) {
  std::string shared(from);
  std::string way = ".";
  for (; shared != "/" && to != shared && !to.starts_with(shared + "/"); shared = FolderOf(shared)) way += "/..";
  return JoinPath(way, Concat("./", to.substr(shared.size())));
}

bool LeavesFolder(std::string_view path) { return path.starts_with('/') || path == ".." || path.starts_with("../"); }

}  // namespace sam
