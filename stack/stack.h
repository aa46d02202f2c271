#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"
#include "stack/slot.h"

namespace sam {

// Stands for the bucket, registry or host of a local artifact that has not been uploaded, as in
// s3://unpackaged.invalid/<digest of the content>. A template that holds it cannot be deployed.
inline constexpr std::string_view kPlaceholderHost = "unpackaged.invalid";

// The SAM resource that a generated resource came from.
struct Origin {
  std::string id;  // As written. An implicit API is ServerlessRestApi or ServerlessHttpApi.
  std::string type;
  Span span;
};

// A CloudFormation template, with what is known about how it was made. A template that was never SAM, or was
// processed elsewhere, has only a document.
struct Stack {
  // Values that the author typed keep their spans; values that SAM made up have none.
  Value document;
  // What the SAM transform was given.
  Value source{};
  // By logical ID in the document; only generated resources have one.
  std::map<std::string, Origin, std::less<>> origins{};
  std::vector<Slot> slots{};

  const Value& Resources() const { return document["Resources"]; }
  const Origin* OriginOf(std::string_view id) const;
  const Slot* SlotOf(std::string_view id) const;
  // The best place to point at for a resource: the line that declares it, or that made SAM generate it.
  Span SpanOf(std::string_view id) const;
};

// The first known span in or below a value.
Span FirstSpan(const Value& value);

}  // namespace sam
