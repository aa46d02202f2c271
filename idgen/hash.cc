#include "idgen/hash.h"

// The EVP interface costs more than a millisecond at start-up, which is longer than most translations take.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "document/text.h"
#include "document/write.h"

namespace sam {

std::string Sha1(std::string_view bytes) {
  SHA_CTX state;
  unsigned char digest[SHA_DIGEST_LENGTH];
  SHA1_Init(&state);
  SHA1_Update(&state, bytes.data(), bytes.size());
  SHA1_Final(digest, &state);
  std::string hex;
  for (const unsigned char byte : digest) hex += Hex(byte, 2);
  return hex;
}

std::string Preimage(const Value& value) {
  if (!value.Truthy()) return {};
  return value.IsString() ? value.Text() : ToJson(value, {.sort_keys = true, .ascii = true});
}

std::string IdHash(std::string_view preimage) { return preimage.empty() ? "" : Sha1(preimage).substr(0, 10); }

}  // namespace sam
