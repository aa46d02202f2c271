#pragma once

#include <cstddef>

namespace sam {

// What one input may ask of us. CloudFormation itself takes templates of 1 MB.
inline constexpr size_t kMaxFileBytes = size_t{16} << 20;
inline constexpr size_t kMaxSourceFiles = 65535;
inline constexpr size_t kMaxNesting = 200;
// Counted with aliases written out.
inline constexpr size_t kMaxDocumentNodes = 1'000'000;
inline constexpr size_t kMaxDocumentBytes = size_t{64} << 20;

}  // namespace sam
