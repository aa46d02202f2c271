#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"

namespace sam {

// A migration as data. The planner fills it in, plan_folder.h stores it, and the executor runs it.

// In bytes. A larger template goes through S3.
inline constexpr size_t kLargestInlineTemplate = 51'200;

enum class Method : uint8_t { kImport, kRefactor, kPin };

struct PlannedMove {
  std::string from;
  std::string to;
  std::string type;
  Method method = Method::kImport;
  std::string reason{};  // Why the method is not the plan's strategy.
};

// A value that only the live stack knows. It is read just before the step that lists it and kept in the journal, so
// every later step and every back-out can use it:
//   - a template parameter with the same name gets it;
//   - in `Step::resources_to_import` and in `request`, {"Ref": NAME} and {"Fn::Sub": "...${NAME}..."} stand for it.
//     Those may also name the stack's parameters and AWS::AccountId, Partition, Region, StackName or URLSuffix.
struct Lookup {
  enum class Source : uint8_t {
    kPhysicalId,  // Of the resource whose logical ID is `key`.
    kOutput,      // The stack output `key`. An output that an earlier step adds gives any Ref or Fn::GetAtt exactly.
    kCall,        // The text at `result` in the reply to a call that only reads: get-*, describe-* or list-*.
  };

  std::string name;
  Source source = Source::kPhysicalId;
  std::string key{};
  std::string service{};    // "apigateway"
  std::string operation{};  // "get-domain-name"
  Value request{};          // As for --cli-input-json.
  // Keys, or indexes as digits. Text on the way is read as JSON, which Cloud Control's `Properties` needs.
  std::vector<std::string> result{};
  std::string command{};  // The same look-up for a person to type. Never run.
};

// One line of a change set. A line that is not expected stops the step, and so does one that is missing.
//
// Echoes need not be listed: a Modify whose only causes are references to resources that this change set modifies
// without replacing them. AWS lists those although no value changes.
struct ExpectedChange {
  enum class Action : uint8_t { kAdd, kModify, kRemove, kImport };
  enum class Replacement : uint8_t {
    kNo,            // The change set must say False.
    kReportedOnly,  // It may say anything, as a create-only value is only respelled. The physical ID must not change.
    kYes,           // The resource is, or may be, really replaced.
  };

  Action action = Action::kModify;
  std::string logical_id;
  std::string type;
  Replacement replacement = Replacement::kNo;  // For kModify.
  bool retained = false;                       // For kRemove: the resource must be kept.
  bool optional = false;                       // AWS may leave the line out.
};

struct Rename {
  std::string from;
  std::string to;
};

// One stack operation. It starts only when the live template equals that of the step before it, or
// `Plan::deployed` for the first, and is done when the live template equals its own.
struct Step {
  enum class Kind : uint8_t { kUpdate, kImport, kRefactor };

  std::string name;  // Lower-case letters, digits and hyphens; unique in its list.
  Kind kind = Kind::kUpdate;
  std::string summary{};  // One sentence, shown before the question.
  Value document{};       // A complete processed template.
  std::vector<Lookup> lookups{};
  // Parameter name to text. A null must be given to `apply` with --parameter-overrides: use it for a new secret.
  // A parameter that is neither here nor a look-up keeps the stack's value, or takes its Default when it is new.
  // A refactor cannot set any.
  Value parameters = Value::Map();
  // For kUpdate and kImport. A step whose lines are all optional may turn out to be empty, and then counts as done.
  std::vector<ExpectedChange> changes{};
  Value resources_to_import{};    // For kImport: the list that --resources-to-import takes.
  std::vector<Rename> renames{};  // For kRefactor.
  // All the steps from just after this one back to `Plan::deployed`; they have no back-out of their own. Empty when
  // there is no way back.
  std::vector<Step> back_out{};
};

struct Plan {
  Method strategy = Method::kImport;
  // Each may be empty, and `apply` then needs the name as a flag. An ID ties the plan to that one stack.
  std::string stack_name{};
  std::string stack_id{};
  std::string region{};
  Value deployed{};  // The processed template that the stack must have at the start.
  // True when `deployed` was made from local source, so that each `?` in it is really one. Otherwise `apply` refuses
  // text with a `?` unless the last step's template has the same text. See lost_text.h.
  bool deployed_from_source = false;
  // Parameter name to the text that the plan takes the stack to have at the start. No secrets.
  Value parameters = Value::Map();
  std::vector<PlannedMove> moves{};
  std::vector<Step> steps{};  // None when everything is pinned.
  std::vector<std::string> notes{};
};

// As plan.json spells them; the last as a change set does.
std::string_view MethodName(Method method);
std::string_view StepKindName(Step::Kind kind);
std::string_view ActionName(ExpectedChange::Action action);

}  // namespace sam
