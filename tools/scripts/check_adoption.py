"""Checks on a folder of SAM templates that `pin`, then `--id-scheme resolved --pins`, changes no resource.

Each template is pinned twice: from its source, and from its processed form.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

MISSING_VALUE = re.compile(r"--parameter-overrides (\w+)=VALUE")
STACK = ["--stack-name", "stack", "--account-id", "123456789012", "--region", "us-east-1"]


def run(binary: Path, *arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([binary, *map(str, arguments), *STACK], capture_output=True, text=True, check=False)


def check(binary: Path, template: Path, scratch: Path, values: list[str]) -> tuple[str, str]:
    """Returns the outcome and its details."""
    overrides = ["--parameter-overrides", *values] if values else []
    options: list[object] = ["--template-file", template, *overrides]
    legacy = run(binary, "--stdout", *options)
    if legacy.returncode != 0:
        return "not translated", legacy.stderr
    processed = scratch / "processed.json"
    processed.write_text(legacy.stdout)
    expected = json.loads(legacy.stdout)["Resources"]
    for old in (template, processed) if "AWS::Serverless::" in template.read_text() else (template,):
        pins = scratch / "sam-ids.json"
        pins.unlink(missing_ok=True)
        result = run(binary, "pin", old, "--pins", pins, *options)
        if result.returncode == 0:
            result = run(binary, "--stdout", "--id-scheme", "resolved", "--pins", pins, *options)
        if result.returncode != 0:
            return "needs values" if MISSING_VALUE.search(result.stderr) else "failed", result.stderr
        got = json.loads(result.stdout)["Resources"]
        if got != expected:
            differing = sorted(name for name in got.keys() | expected.keys() if got.get(name) != expected.get(name))
            return "failed", f"pinned from {old.name}, these differ: {', '.join(differing)}"
    return "kept", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    outcomes: Counter[str] = Counter()
    for template in sorted(arguments.folder.glob("*.yaml")):
        with tempfile.TemporaryDirectory() as scratch:
            values: list[str] = []
            outcome, details = check(arguments.binary, template, Path(scratch), values)
            while missing := sorted({f"{name}=value" for name in MISSING_VALUE.findall(details)} - set(values)):
                values += missing
                outcome, details = check(arguments.binary, template, Path(scratch), values)
        outcomes[f"{outcome} with made-up values" if values else outcome] += 1
        if outcome != "kept":
            print(f"{template.name}: {outcome}: {details.strip()}")
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))
    return 0 if outcomes and all(outcome.startswith("kept") for outcome in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
