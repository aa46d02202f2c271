#pragma once

#include <string>
#include <vector>

namespace sam {

struct ProcessRequest {
  // The program, which is looked up on PATH, then its arguments. No shell sees them.
  std::vector<std::string> words;
  // All of its standard input.
  std::string input{};
  // NAME=VALUE, on top of our own environment. A NAME alone takes that variable out.
  std::vector<std::string> variables{};
  // Sends both of its outputs to our stderr as they come, instead of into the result.
  bool show_output = false;
};

struct ProcessResult {
  // As a shell counts: the exit status, 128 + a signal, or kCannotStart with the reason in `errors`.
  int status = 0;
  std::string output{};
  std::string errors{};
};

inline constexpr int kCannotStart = 127;

// The seam to other programs.
class ProcessRunner {
 public:
  virtual ~ProcessRunner() = default;
  // Waits for the program to end. Thread-safe.
  virtual ProcessResult Run(const ProcessRequest& request) = 0;
};

class SystemRunner final : public ProcessRunner {
 public:
  ProcessResult Run(const ProcessRequest& request) override;
};

}  // namespace sam
