#include "project/paths.h"

#include <filesystem>

#include "document/text.h"

namespace sam {

std::string FolderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string_view NameIn(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool IsStream(std::string_view path) {
  return IsOneOf(path, {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) ||
         IsOneOf(FolderOf(path), {"/dev/fd", "/proc/self/fd"});
}

std::string BaseOf(std::string_view path) { return IsStream(path) ? "." : FolderOf(path); }

std::string JoinPath(std::string_view folder, std::string_view path) {
  const std::filesystem::path whole = (std::filesystem::path(folder) / path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

std::string RelativePath(std::string_view from, std::string_view to) {
  return std::filesystem::path(to).lexically_relative(from);
}

bool LeavesFolder(std::string_view path) { return path.starts_with('/') || path == ".." || path.starts_with("../"); }

}  // namespace sam
