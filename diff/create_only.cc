#include "diff/create_only.h"

#include <algorithm>

#include "document/text.h"
#include "stack/resource_types.h"

namespace sam::diff {
namespace {

Sameness DifferenceUnderAny(const Edit& edit, const PropertyPaths& paths, const PropertyPaths& unordered) {
  Sameness sameness = Sameness::kSame;
  for (const std::string_view path : paths) sameness = std::max(sameness, DifferenceUnder(edit, path, unordered));
  return sameness;
}

// Whether the edit changes the type of an attribute that the table's own key is made of.
bool RetypesTableKey(Comparison& comparison, const Delta& delta, const Edit& edit) {
  if (edit.place.pattern != "AttributeDefinitions.*.AttributeType") return false;
  const Value names = comparison.before.Property(*delta.before, "KeySchema.*.AttributeName").value;
  return std::any_of(names.Items().begin(), names.Items().end(),
                     [&](const Value& name) { return Contains(edit.place.path, Concat("=", name.Text(), "]")); });
}

// Where the schema says "conditional", or nothing, but the service has no way to make the change in place.
bool AlwaysReplaces(Comparison& comparison, const Delta& delta, const Edit& edit) {
  const Place& place = edit.place;
  if (delta.Is("AWS::DynamoDB::Table") || delta.Is("AWS::DynamoDB::GlobalTable")) {
    return place.IsWithin("KeySchema") || RetypesTableKey(comparison, delta, edit);
  }
  if (delta.Is("AWS::Lambda::Function")) return place.pattern == "DurableConfig";
  if (delta.Is("AWS::RDS::DBCluster")) return place.IsWithin("MasterUsername");
  return false;
}

// The reverse: "conditional" in the schema, and done in place.
bool NeverReplaces(const Delta& delta, const Edit& edit) {
  if (delta.Is("AWS::Lambda::Function")) return edit.place.pattern.starts_with("DurableConfig.");
  return delta.Is("AWS::RDS::DBInstance") &&
         IsOneOf(edit.place.pattern, {"AutoMinorVersionUpgrade", "BackupRetentionPeriod", "DBParameterGroupName",
                                      "MultiAZ", "PreferredMaintenanceWindow", "StorageType"});
}

}  // namespace

Sameness DifferenceUnder(const Difference& difference, std::string_view table_path, const PropertyPaths& unordered) {
  if (difference.place.IsWithin(table_path)) return difference.certain ? Sameness::kDifferent : Sameness::kUnknown;
  const std::string& above = difference.place.pattern;
  if (!above.empty() && !Place{.pattern = std::string(table_path)}.IsWithin(above)) return Sameness::kSame;
  const std::string_view rest = table_path.substr(above.empty() ? 0 : above.size() + 1);
  return CompareValues(ValueAt(difference.before, rest), ValueAt(difference.after, rest), unordered);
}

void ClassifyReplacement(Comparison& comparison, Delta& delta) {
  if (delta.edits.empty()) return;
  const std::string_view type = delta.after->type;
  const PropertyPaths create_only = CreateOnlyProperties(type);
  const PropertyPaths conditional = ConditionallyCreateOnlyProperties(type);
  const PropertyPaths unordered = UnorderedLists(type);
  // A provider's own code decides, or we have no facts.
  const bool opaque = IsCustomResource(type) || !IsKnownType(type);
  Replacement by_schema = Replacement::kFalse;
  Replacement in_fact = Replacement::kFalse;
  for (Edit& edit : delta.edits) {
    const Sameness sameness = DifferenceUnderAny(edit, create_only, unordered);
    if (sameness == Sameness::kDifferent) {
      edit.replacement = Replacement::kTrue;
    } else if (opaque || sameness == Sameness::kUnknown || edit.place.IsWithin("Fn::Transform") ||
               DifferenceUnderAny(edit, conditional, unordered) != Sameness::kSame) {
      edit.replacement = Replacement::kConditional;
    }
    by_schema = std::max(by_schema, edit.replacement);
    if (AlwaysReplaces(comparison, delta, edit)) {
      edit.replacement = edit.certain ? Replacement::kTrue : Replacement::kConditional;
    }
    if (NeverReplaces(delta, edit)) edit.replacement = Replacement::kFalse;
    in_fact = std::max(in_fact, edit.replacement);
  }
  if (by_schema == Replacement::kConditional && in_fact != by_schema) delta.reported_replacement = by_schema;
}

}  // namespace sam::diff
