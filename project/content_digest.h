#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sam {

// Each file of an artifact: its path within the artifact, and the ID that git gives its bytes.
using FileIds = std::vector<std::pair<std::string, std::string>>;

// Times, modes and the order of the list play no part.
std::string DigestOf(FileIds files);

// Reads every file at or below the path, following links. Nothing when the path does not exist.
std::optional<FileIds> FilesOnDisk(const std::string& path);

// Throws InputError past kMaxArtifactFiles.
void CheckFileCount(size_t count, std::string_view artifact);

}  // namespace sam
