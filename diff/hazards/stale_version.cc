// An update changes only the unpublished function or state machine; an alias moves when a new version is published.

#include "diff/hazards/rules.h"
#include "diff/hazards/versions.h"
#include "document/text.h"

namespace sam::diff {
namespace {

std::string Remedy(Comparison& comparison, const Resource& owner, const Resource& version, const Edit& edit) {
  if (owner.type != "AWS::Lambda::Function") {
    return Concat("set `StateMachineRevisionId: !GetAtt ", owner.id, ".StateMachineRevisionId` on `", version.id, "`");
  }
  if (version.slot == nullptr && comparison.after.stack().OriginOf(owner.id) == nullptr) {
    return Concat("give `", version.id, "` a new logical ID or a new `Description` in the same deploy");
  }
  std::vector<std::string> remedies;
  // SAM hashes how a property is written, never the value behind a parameter or a reference.
  if (edit.cause == "edited") remedies.emplace_back("set `AutoPublishAliasAllProperties: true`");
  remedies.emplace_back("change `VersionDescription` or the code in the same deploy");
  remedies.emplace_back("translate with `--id-scheme resolved`, which publishes a version for every real change");
  return Alternatives(remedies);
}

}  // namespace

void CheckStaleVersion(Comparison& comparison, Hazards& hazards) {
  for (const Delta& delta : comparison.deltas) {
    const Versioned* versioned = delta.action == Action::kModify ? FindVersioned(delta.after->type) : nullptr;
    const Edit* edit =
        versioned != nullptr && delta.after->fate != Fate::kCreated ? VersionedEdit(*delta.after) : nullptr;
    if (edit == nullptr) continue;
    const Resource* stale = nullptr;
    bool published = false;
    for (const Resource* version : delta.after->needed_by) {
      if (version->type != versioned->version_type) continue;
      published = published || version->fate == Fate::kCreated;
      // A version that follows the revision ID is replaced exactly when there is something to publish.
      const bool follows = version->fate == Fate::kMaybeCreated && version->properties.Has("StateMachineRevisionId");
      if (!version->needed_by.empty() && !follows) stale = version;
    }
    if (published || stale == nullptr) continue;
    Hazard hazard = HazardOn(comparison, delta, "stale-version", Severity::kError);
    hazard.DependsOn(*edit);
    if (stale->delta != nullptr) hazard.DependsOnReplacement(*stale->delta);
    hazard.span = edit->span.Or(hazard.span);
    hazard.message = Concat(DescribeEdit(comparison, *edit), ", but no version of `", delta.after->id,
                            "` is published; the deploy will succeed, and `", stale->needed_by.front()->id,
                            "` will keep running the old version");
    hazard.remedy = Remedy(comparison, *delta.after, *stale, *edit);
    hazards.push_back(std::move(hazard));
  }
}

}  // namespace sam::diff
