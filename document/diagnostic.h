#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "document/source.h"

namespace sam {

enum class Severity : uint8_t { kNote, kWarning, kError };

std::string_view SeverityName(Severity severity);

// A second place that explains a diagnostic.
struct Note {
  Span span;
  std::string message;
};

// A message says what was seen, then what was expected; lower case, with no full stop, names in backticks.
struct Diagnostic {
  Severity severity = Severity::kError;
  Span span;
  std::string message;
  std::string code{};  // Shown as error[code].
  std::vector<Note> notes{};
  std::string help{};
};

using Diagnostics = std::vector<Diagnostic>;

// Bad input or usage: exit status 2. Holds one error, or one for each broken resource.
class InputError : public std::exception {
 public:
  InputError(Span span, std::string message);
  explicit InputError(Diagnostics diagnostics);

  const Diagnostics& diagnostics() const { return diagnostics_; }
  // The first message.
  const char* what() const noexcept override;

 private:
  Diagnostics diagnostics_;
};

struct RenderOptions {
  bool color = false;
  // Each is replaced by **** wherever it would be printed, source lines included.
  std::vector<std::string> secrets{};
};

// As a compiler prints it: position, message, the source line with a caret, then notes and help.
std::string Render(const Diagnostic& diagnostic, const RenderOptions& options = {});
std::string Render(const Diagnostics& diagnostics, const RenderOptions& options = {});

// Masks the secrets, and escapes the control characters that a terminal would act on. Line breaks and tabs stay.
std::string Printable(std::string_view text, const RenderOptions& options = {});

}  // namespace sam
