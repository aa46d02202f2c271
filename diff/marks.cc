#include "diff/marks.h"

#include <algorithm>
#include <span>

#include "document/text.h"

namespace sam::diff {
namespace {

constexpr std::string_view kOpen = "\xef\xb7\x90";   // U+FDD0
constexpr std::string_view kClose = "\xef\xb7\x91";  // U+FDD1

void CollectMarks(const Value& value, std::vector<Stretch>& marks) {
  if (HasMarks(value.Text())) {
    for (const Stretch& stretch : Stretches(value.Text())) {
      if (stretch.marked) marks.push_back(stretch);
    }
  }
  for (const Value& item : value.Items()) CollectMarks(item, marks);
  for (const Entry& entry : value.Entries()) CollectMarks(entry.value, marks);
}

// Each mark, and each byte of literal text.
std::vector<Stretch> Atoms(std::string_view text) {
  std::vector<Stretch> atoms;
  for (const Stretch& stretch : Stretches(text)) {
    if (stretch.marked) atoms.push_back(stretch);
    for (size_t i = 0; !stretch.marked && i < stretch.text.size(); ++i) atoms.push_back({stretch.text.substr(i, 1)});
  }
  return atoms;
}

bool Equal(const Stretch& a, const Stretch& b) { return a.marked == b.marked && a.kind == b.kind && a.text == b.text; }

// Of two atoms that are not equal, whether their values cannot be either.
bool Conflict(const Stretch& a, const Stretch& b) {
  if (!a.marked && !b.marked) return true;
  return a.kind == MarkKind::kLive && b.kind == MarkKind::kLive && a.ResourceId() != b.ResourceId();
}

bool HasKind(std::span<const Stretch> atoms, MarkKind kind) {
  return std::any_of(atoms.begin(), atoms.end(), [&](const Stretch& atom) { return atom.kind == kind; });
}

bool MayBeEmpty(std::span<const Stretch> atoms) {
  return std::all_of(atoms.begin(), atoms.end(),
                     [](const Stretch& atom) { return atom.marked && atom.kind == MarkKind::kUnknown; });
}

}  // namespace

std::string Mark(MarkKind kind, std::string_view name) { return Concat(kOpen, static_cast<char>(kind), name, kClose); }

std::vector<Stretch> Stretches(std::string_view text) {
  std::vector<Stretch> stretches;
  while (!text.empty()) {
    const size_t open = text.find(kOpen);
    if (open > 0) stretches.push_back({text.substr(0, open)});
    if (open == std::string_view::npos) break;
    text.remove_prefix(open + kOpen.size());
    const std::string_view inside = text.substr(0, text.find(kClose));
    if (!inside.empty()) stretches.push_back({inside.substr(1), true, static_cast<MarkKind>(inside[0])});
    text.remove_prefix(std::min(text.size(), inside.size() + kClose.size()));
  }
  return stretches;
}

bool HasMarks(std::string_view text) { return text.find(kOpen) != std::string_view::npos; }

std::vector<Stretch> MarksIn(const Value& value) {
  std::vector<Stretch> marks;
  CollectMarks(value, marks);
  return marks;
}

bool HasMark(const Value& value, MarkKind kind) { return HasKind(MarksIn(value), kind); }

std::string Readable(std::string_view text) {
  std::string result;
  for (const Stretch& stretch : Stretches(text)) {
    if (!stretch.marked || stretch.text.starts_with("{{resolve:")) {
      result += stretch.text;
    } else {
      const bool maybe = stretch.kind == MarkKind::kMaybeNew;
      result +=
          Concat("${", maybe ? "maybe " : "", maybe || stretch.kind == MarkKind::kNew ? "new " : "", stretch.text, "}");
    }
  }
  return result;
}

Sameness CompareTexts(std::string_view left, std::string_view right) {
  if (left == right) return Sameness::kSame;
  if (!HasMarks(left) && !HasMarks(right)) return Sameness::kDifferent;
  const std::vector<Stretch> left_atoms = Atoms(left);
  const std::vector<Stretch> right_atoms = Atoms(right);
  std::span<const Stretch> a = left_atoms;
  std::span<const Stretch> b = right_atoms;
  for (; !a.empty() && !b.empty() && Equal(a.front(), b.front()); b = b.subspan(1)) a = a.subspan(1);
  for (; !a.empty() && !b.empty() && Equal(a.back(), b.back()); b = b.first(b.size() - 1)) a = a.first(a.size() - 1);
  if (HasKind(a, MarkKind::kNew) || HasKind(b, MarkKind::kNew)) return Sameness::kDifferent;
  const bool differ = a.empty() || b.empty() ? !MayBeEmpty(a) || !MayBeEmpty(b)
                                             : Conflict(a.front(), b.front()) || Conflict(a.back(), b.back());
  return differ ? Sameness::kDifferent : Sameness::kUnknown;
}

}  // namespace sam::diff
