#include "diff/hazards/rules.h"

#include <algorithm>

#include "diff/secrets.h"

namespace sam::diff {

Findings FindHazards(Comparison& comparison) {
  Hazards hazards;
  // In the order in which a reader should meet them: what stops the deploy, what it destroys, what it leaves behind.
  for (const auto check :
       {CheckMigrationUnderWay, CheckNameCollision, CheckIncompatibleNames, CheckImplicitLogGroup, CheckUpdateRefused,
        CheckInvalidTemplate, CheckDataLoss, CheckStaleVersion, CheckDuplicateVersion, CheckStaleDeployment,
        CheckReplacement, CheckIdChurn, CheckEndpointRemoved, CheckPolicyOverwrite, CheckExportChanged,
        CheckDefaultIgnored, CheckUndetermined}) {
    check(comparison, hazards);
  }
  Findings findings = SettleDoubts(std::move(hazards));
  for (Finding& finding : findings) {
    finding.message = ShownText(finding.message, comparison.secrets);
    finding.remedy = ShownText(finding.remedy, comparison.secrets);
    for (Note& note : finding.notes) note.message = ShownText(note.message, comparison.secrets);
    finding.span = finding.span.Or(FirstSpan(comparison.after.document())).Or(FirstSpan(comparison.before.document()));
  }
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.severity == Severity::kError; });
  return findings;
}

}  // namespace sam::diff
