#include "tools/fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    sam::Fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const sam::InputError& error) {
    sam::Require(!sam::Render(error.diagnostics()).empty());
  }
  sam::ForgetSources();
  return 0;
}
