#include "intrinsics/limits.h"

#include "document/text.h"

namespace sam {

void ChargeConditions(size_t count, Span span, size_t& total) {
  constexpr size_t kBytesEach = 256;
  total += count * kBytesEach;
  if (count > 0 && total > kMaxEvaluatedBytes) {
    throw LimitError(span, Concat("following the template's chains of conditions takes more than the limit of ",
                                  kMaxEvaluatedBytes >> 20, " MiB"));
  }
}

}  // namespace sam
