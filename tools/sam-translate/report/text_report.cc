#include <algorithm>
#include <map>

#include "document/text.h"
#include "tools/sam-translate/report/formats.h"
#include "tools/sam-translate/report/summary.h"

namespace sam {
namespace {

constexpr size_t kLongestValue = 100;
constexpr size_t kLeadBeforeDifference = 30;
constexpr size_t kMostProperties = 12;

// Cuts both short, but keeps the place where they start to differ.
std::pair<std::string, std::string> AbridgeBoth(std::string_view before, std::string_view after) {
  size_t skip = 0;
  if (std::max(before.size(), after.size()) > kLongestValue) {
    const auto common = static_cast<size_t>(
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin());
    skip = common > kLeadBeforeDifference + 3 ? common - kLeadBeforeDifference : 0;
    while (skip > 0 && (before[skip] & 0xc0) == 0x80) --skip;
  }
  const std::string lead = skip > 0 ? "..." : "";
  return {lead + Abridge(before.substr(skip), kLongestValue), lead + Abridge(after.substr(skip), kLongestValue)};
}

class TextWriter {
 public:
  TextWriter(const Report& report, const ReportStyle& style)
      : report_(report), style_(style), options_{style.color, report.secrets} {}

  std::string Write() {
    const Summary summary = Summarize(report_);
    Line(Verdict(summary), ColorOf(summary));
    const bool several = report_.environments.size() > 1;
    for (const EnvironmentReport& environment : report_.environments) {
      if (several) Line(Concat("  ", environment.name, ": ", Verdict(Summarize(environment))));
    }
    for (const EnvironmentReport& environment : report_.environments) WriteEnvironment(environment, several);
    for (const Finding& finding : report_.findings) text_ += "\n" + Render(FindingToDiagnostic(finding), options_);
    return std::move(text_);
  }

 private:
  static std::string_view ColorOf(const Summary& summary) {
    return summary.errors > 0 ? "1;31" : summary.warnings > 0 ? "1;33" : "1;32";
  }

  void Line(std::string_view line, std::string_view color = "") {
    const std::string safe = ReplaceAll(Printable(line), "\n", "\\n");
    text_ += style_.color && !color.empty() ? Concat("\x1b[", color, "m", safe, "\x1b[0m\n") : safe + "\n";
  }

  void WriteEnvironment(const EnvironmentReport& environment, bool named) {
    const Summary summary = Summarize(environment);
    if (summary.Changes() + summary.errors + summary.warnings + summary.acknowledged + environment.notes.size() == 0)
      return;
    if (named) {
      Line("");
      Line(Concat("== ", environment.name, " =="), "1");
    }
    for (const StackReport& stack : environment.stacks) WriteFindings(stack);
    if (summary.Changes() > 0) {
      Line("");
      Line("Changes: " + ChangeCounts(summary), "1");
      for (const StackReport& stack : environment.stacks) WriteChanges(stack);
      if (summary.routine > 0 && !style_.verbose) WriteRoutine(environment, summary.routine);
    }
    if (!environment.notes.empty()) Line("");
    for (const std::string& note : environment.notes) Line("note: " + note);
  }

  void WriteFindings(const StackReport& stack) {
    std::map<std::string_view, const Finding*> first_on;
    for (const Finding& finding : stack.findings) {
      Diagnostic diagnostic = FindingToDiagnostic(finding);
      if (!stack.path.empty()) diagnostic.message = Concat("in ", Join(stack.path, "/"), ": ", diagnostic.message);
      const auto [first, added] = first_on.emplace(finding.logical_id, &finding);
      // The same way out need not be read twice.
      if (!added && first->second->remedy.starts_with(finding.remedy))
        diagnostic.help = "as for " + first->second->rule + " above";
      text_ += "\n" + Render(diagnostic, options_);
    }
    if (!stack.acknowledged.empty()) Line("");
    for (const auto& [finding, reason] : stack.acknowledged) {
      Line(Concat("acknowledged[", finding.rule, "]: ", QualifiedId(stack, finding.logical_id), ": ", reason));
    }
  }

  void WriteChanges(const StackReport& stack) {
    for (const Change& change : stack.changes) {
      if (change.routine && !style_.verbose) continue;
      const bool replaced = change.replacement == Replacement::kTrue;
      const std::string_view sign = change.action == Action::kAdd      ? "+"
                                    : change.action == Action::kRemove ? "-"
                                    : replaced                         ? "!"
                                                                       : "~";
      const std::string remark = ChangeRemark(change);
      Line(Concat("  ", sign, " ", QualifiedId(stack, change.logical_id), "  ", change.type,
                  remark.empty() ? "" : "  (" + remark + ")"),
           sign == "+"   ? "32"
           : sign == "~" ? "33"
                         : "31");
      size_t shown = 0;
      for (const PropertyChange& property : change.properties) {
        if (shown >= kMostProperties && !style_.verbose && property.replacement == Replacement::kFalse) continue;
        WriteProperty(property);
        ++shown;
      }
      if (shown < change.properties.size())
        Line(Concat("      and ", change.properties.size() - shown, " more; --verbose lists them"));
    }
  }

  void WriteProperty(const PropertyChange& property) {
    std::pair values(ValueText(property.before), ValueText(property.after));
    if (!style_.verbose) values = AbridgeBoth(values.first, values.second);
    std::vector<std::string> remarks = {property.cause};
    if (!property.certain) remarks.emplace_back("may be the same value");
    if (property.replacement == Replacement::kTrue) remarks.emplace_back("forces replacement");
    if (!property.note.empty()) remarks.push_back(property.note);
    Line(Concat("      ", property.path.empty() ? "Properties" : property.path, ": ", values.first, " -> ",
                values.second, "  (", Join(remarks, "; "), ")"));
  }

  void WriteRoutine(const EnvironmentReport& environment, size_t count) {
    std::vector<std::string> kinds;
    for (const StackReport& stack : environment.stacks) {
      for (const Change& change : stack.changes) {
        const std::string kind = change.type.substr(change.type.rfind(':') + 1);
        if (change.routine && std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) kinds.push_back(kind);
      }
    }
    Line(Concat("  and ", Counted(count, "routine change"), " (", Join(kinds, ", "), "); --verbose lists them"), "2");
  }

  const Report& report_;
  const ReportStyle& style_;
  RenderOptions options_;
  std::string text_;
};

}  // namespace

Diagnostic FindingToDiagnostic(const Finding& finding) {
  // A line break from a template could pass for a line of the report.
  return {finding.severity, finding.span,  ReplaceAll(finding.message, "\n", "\\n"),
          finding.rule,     finding.notes, ReplaceAll(finding.remedy, "\n", "\\n")};
}

std::string RenderText(const Report& report, const ReportStyle& style) { return TextWriter(report, style).Write(); }

}  // namespace sam
