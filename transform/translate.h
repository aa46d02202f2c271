#pragma once

#include "document/diagnostic.h"
#include "document/value.h"
#include "idgen/pins.h"
#include "idgen/scheme.h"
#include "intrinsics/environment.h"
#include "stack/stack.h"
#include "transform/transform.h"

namespace sam {

struct TranslateOptions {
  Environment environment{};
  const IdScheme* scheme = &LegacyScheme();
  Pins pins{};
  ApplicationLocator locate_application{};
};

// The whole pipeline: AWS::LanguageExtensions when declared, the SAM transform, the ID scheme, then the pins.
// A template with nothing of SAM in it passes through, less those two transforms. Other macros stay in `Transform`,
// with a warning. Throws InputError.
Stack Translate(const Value& document, const TranslateOptions& options, Diagnostics& warnings);

// The stack that schemes and pins measure: it has AWS's IDs, and no value of a NoEcho or Parameter Store parameter.
Stack ExpandWithoutHiddenValues(const Value& document, TranslateOptions options);

// Pins that give these slots of `document` these IDs, for the stack that the environment names (else for any stack).
// A key may also be the logical ID of a resource with no slot. Throws InputError when a value that a slot depends on is
// missing.
Pins MakePins(const Value& document, const Environment& environment, const SlotIds& ids);

}  // namespace sam
