#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"

namespace sam {

// Results go to stdout, everything else to stderr. For the main thread only.
class Console {
 public:
  // To stdout, as it is. Throws InputError on a full disk or a closed pipe.
  void Print(std::string_view text);
  // One line to stderr, with secrets masked.
  void Say(std::string_view line);
  // To stderr. A diagnostic that was already shown, say for another environment, is not repeated.
  void Report(const Diagnostics& diagnostics);
  // Prompts on stderr and reads a line of stdin; nothing at its end.
  std::optional<std::string> Ask(std::string_view prompt);

  // Masks the text in all that goes to stderr from now on, and adds it to OutputOptions.
  void Hide(const std::string& secret);
  // For rendering what goes to stdout: colour only on a terminal without NO_COLOR, and the secrets.
  RenderOptions OutputOptions() const;

 private:
  RenderOptions Options(int descriptor) const;

  std::vector<std::string> secrets_;
  std::set<std::string> shown_;
};

// Nothing when it is unset or empty.
std::optional<std::string> EnvironmentVariable(const char* name);

}  // namespace sam
