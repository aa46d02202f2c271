#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "transform/expansion.h"
#include "transform/expect.h"

// What the parts of a GraphQL API have in common.
namespace sam {

// A resource whose logical ID is the API's and then `name`, with the API's attributes and its ApiId.
Resource& AddApiPart(std::string_view name, std::string_view type, Expansion& out, Span span = {});

// A role that AppSync can assume.
Resource& AddAppSyncRole(std::string id, Expansion& out, Span span = {});

// Checks a map of settings, and returns it without its nulls. A null stays null.
Value ReadSettings(const Value& map, std::initializer_list<Property> known, std::string_view path);

}  // namespace sam
