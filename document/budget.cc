#include "document/budget.h"

#include "document/diagnostic.h"
#include "document/limits.h"
#include "document/text.h"

namespace sam {

void DocumentBudget::Charge(size_t more_nodes, size_t more_bytes, size_t depth, Span span) {
  nodes += more_nodes;
  bytes += more_bytes + more_nodes * depth;
  if (depth > kMaxNesting) throw InputError(span, Concat("nested deeper than the limit of ", kMaxNesting, " levels"));
  if (nodes > kMaxDocumentNodes) {
    throw InputError(span, Concat("written out, the document passes the limit of ", kMaxDocumentNodes, " values"));
  }
  if (bytes > kMaxDocumentBytes) {
    throw InputError(span, Concat("written out, the document passes the limit of ", kMaxDocumentBytes >> 20, " MiB"));
  }
}

Span AddBoundedSource(std::string name, std::string bytes) {
  if (bytes.size() > kMaxFileBytes) {
    throw InputError(AddSource(std::move(name), ""),
                     Concat("the file is larger than the limit of ", kMaxFileBytes >> 20, " MiB"));
  }
  return AddSource(std::move(name), std::move(bytes));
}

}  // namespace sam
