#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sam {

// The seam to the disk. A failure throws InputError, which names the path.
class Files {
 public:
  virtual ~Files() = default;

  // Nothing when the file does not exist.
  virtual std::optional<std::string> Read(const std::string& path) = 0;
  // Atomic: a reader sees the old contents or the new, never a part. Makes missing folders.
  virtual void Write(const std::string& path, std::string_view contents) = 0;
  // A missing file is no failure.
  virtual void Remove(const std::string& path) = 0;
  // The sorted names in a folder; none when it does not exist.
  virtual std::vector<std::string> List(const std::string& folder) = 0;
};

}  // namespace sam
