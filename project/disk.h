#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/files.h"

namespace sam {

// The real file system. Reading stops with an error at kMaxFileBytes. Writing follows a symbolic link and keeps the
// file's permissions; a pipe or a device is written in place.
class Disk final : public Files {
 public:
  std::optional<std::string> Read(const std::string& path) override;
  void Write(const std::string& path, std::string_view contents) override;
  void Remove(const std::string& path) override;
  std::vector<std::string> List(const std::string& folder) override;
};

// The absolute path with its links resolved, or nothing when it does not exist.
std::optional<std::string> RealPath(const std::string& path);

// A new folder below `parent` that only this user can read. It goes, with its files, when this object does.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // The path of a file directly in the folder.
  std::string PathOf(std::string_view name) const;

 private:
  std::string path_;
};

}  // namespace sam
