#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sam {

// Where something was typed. Lines and columns count from 1; a default span is "nowhere".
struct Span {
  uint64_t file : 16 = 0;
  uint64_t line : 24 = 0;
  uint64_t column : 24 = 0;

  bool Known() const { return file != 0; }
  Span Or(Span fallback) const { return Known() ? *this : fallback; }
  // The same file at another position.
  Span At(size_t new_line, size_t new_column) const;
  bool operator==(const Span&) const = default;
};

// Keeps a file's text for the rest of the process, so that any span can show its line. Returns its first position.
// Thread-safe. The same name and text are stored once.
Span AddSource(std::string name, std::string text);

// Drops every source. For long-running programs, once no span is in use.
void ForgetSources();

// Each is empty for an unknown span.
std::string_view SourceName(Span span);
std::string_view SourceText(Span span);
std::string_view SourceLine(Span span);

// The position of a byte in the file that `file` points into.
Span SpanAtOffset(Span file, size_t offset);

// FILE:LINE:COLUMN
std::string FormatSpan(Span span);

}  // namespace sam
