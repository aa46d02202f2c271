"""Judges plan folders with AWS's own tools. Needs a Python that has cfn-lint and aws-sam-translator.

python3 -m tests.cli.plan_judge lint FOLDER...: lists the errors that cfn-lint finds in a step, but in neither the
deployed template nor the last one.
python3 -m tests.cli.plan_judge snippet FOLDER NEW PARAMETERS: makes the edits of keep-ids.yaml as its comments say,
and prints what AWS's translator makes of the result.
"""

import json
import re
import sys
from pathlib import Path

from cfnlint.api import lint

from tests.differential.answers import reference


def errors(path):
    matches = lint(path.read_text(encoding="utf-8"), regions=["us-east-1"])
    return {f"{match.rule.id} {match.message}" for match in matches if match.rule.id.startswith("E")}


def new_errors(folder):
    plan = json.loads((folder / "plan.json").read_text(encoding="utf-8"))
    if not plan["steps"]:
        return []
    *steps, last = plan["steps"]
    known = errors(folder / plan["deployed"]) | errors(folder / last["template"])
    paths = [folder / each["template"] for step in steps for each in (step, *step.get("backOut", []))]
    distinct = {path.read_bytes(): path for path in paths}.values()
    return [f"{path}: {error}" for path in distinct for error in sorted(errors(path) - known)]


def parent(document, path):
    for key in path[:-1]:
        document = document.setdefault(key, {})
    return document


def edited(source, snippet):
    for verb, dotted, name in re.findall(r"^# (Set|Remove|Rename) ([\w.]*\w)(?: to (\w+))?", snippet, re.M):
        path = dotted.split(".")
        if verb == "Set":
            parent(source, path)[path[-1]] = parent(reference().parse(snippet), path)[path[-1]]
        elif verb == "Remove":
            del parent(source, path)[path[-1]]
        else:
            source = json.loads(re.sub(rf"\b{path[-1]}\b", name, json.dumps(source)))
    return source


def main(command, *arguments):
    if command == "lint":
        print(json.dumps([line for folder in arguments for line in new_errors(Path(folder))], indent=1))
        return
    folder, new, parameters = arguments
    snippet = (Path(folder) / "keep-ids.yaml").read_text(encoding="utf-8")
    source = edited(reference().parse(Path(new).read_text(encoding="utf-8")), snippet)
    print(json.dumps(reference().translate(source, parameters=json.loads(parameters))))


if __name__ == "__main__":
    main(*sys.argv[1:])
