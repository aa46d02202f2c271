#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "transform/expansion.h"

namespace sam {

// One entry under the Events of a function or state machine.
struct Event {
  std::string name;
  std::string id;  // The owner's ID, then the name.
  std::string type;
  Span span;
  Value properties;

  const Value& operator[](std::string_view property) const { return properties[property]; }
};

// What an event invokes: the function, or its alias when it has one.
struct InvokeTarget {
  std::string id;
  bool is_alias = false;

  Value Name() const;  // For a FunctionName property.
  Value Arn() const;
  // The Fn::Sub by which API Gateway calls it.
  Value IntegrationUri(std::string_view partition) const;
};

// Runs a step for one event, and puts the event's name and position on its error.
void InEvent(std::string_view name, Span span, const std::function<void()>& step);

// Lets a service invoke the target.
Resource& AddPermission(std::string id, const Value& function_name, std::string_view principal, Span span,
                        Expansion& out);

}  // namespace sam
