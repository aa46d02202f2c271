#pragma once

#include <string>
#include <string_view>

namespace sam {

// These work on the text of a path alone.

// "." for a bare name.
std::string FolderOf(std::string_view path);
// The last part.
std::string_view NameIn(std::string_view path);
// Whether the path names an open descriptor, as /dev/stdin and a shell's `<(...)` do.
bool IsStream(std::string_view path);
// Where the relative paths in a file start: its folder, or the working directory for a stream.
std::string BaseOf(std::string_view path);
// `path` as seen from `folder`, without `.`, doubled slashes or a `..` that can be folded.
std::string JoinPath(std::string_view folder, std::string_view path);
// The way from one absolute, folded path to another.
std::string RelativePath(std::string_view from, std::string_view to);
// Whether a folded path is absolute or starts with `..`.
bool LeavesFolder(std::string_view path);

}  // namespace sam
