#pragma once

#include <span>
#include <string>
#include <string_view>

#include "transform/event.h"

namespace sam {

// S3 and Cognito events are settings of a resource that the author wrote, so SAM edits that resource: the host.

// The ID of the host, which `property` must Ref. AWS refuses a host with a property outside `known`.
std::string FindHost(const Event& event, std::string_view property, std::string_view type,
                     std::span<const std::string_view> known, const Context& context);

// The map or list under a key of a map; `empty` is put there when the key is missing or null.
Value& EditSetting(Value& map, std::string_view key, const Value& empty, std::string_view host_id);

// Copies the host, as edited in the context's source, to the output, and returns that copy.
Value& PublishHost(const std::string& id, Context& context);

// A property that holds one text or a list of them, as a list.
Value TextList(const Event& event, std::string_view property);

}  // namespace sam
