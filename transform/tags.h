#pragma once

#include "transform/expansion.h"

namespace sam {

// A map of tags as a list of Key and Value, in AWS's order. A null value becomes empty text.
Value TagList(const Value& tags);
// The same, after a tag with this key that names SAM as the creator.
Value TagListAfter(std::string_view creator_key, const Value& tags);

// With PropagateTags, the owner's Tags replace those of each generated resource that takes tags.
void PropagateTags(Expansion& out);

}  // namespace sam
