#pragma once

#include <cstddef>
#include <string>

#include "document/source.h"

namespace sam {

// Counts a document as it would be written out, and throws InputError once it passes a limit.
struct DocumentBudget {
  size_t nodes = 0;
  size_t bytes = 0;

  // `depth` is how many containers are open around the nodes; it is charged too, as indentation.
  void Charge(size_t more_nodes, size_t more_bytes, size_t depth, Span span);
};

// Registers a file's bytes as a source, unless it is over the size limit.
Span AddBoundedSource(std::string name, std::string bytes);

}  // namespace sam
