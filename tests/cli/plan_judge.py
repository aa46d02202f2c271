"""Judges plan folders with AWS's own tools. Needs a Python that has cfn-lint and aws-sam-translator.

python3 -m tests.cli.plan_judge lint FOLDER...: lists the errors that cfn-lint finds in a step, but in neither the
deployed template nor the last one.
python3 -m tests.cli.plan_judge snippet FOLDER...: makes the edits of keep-ids.yaml in the folder's new.json, as its
comments say, and lists what AWS's translator makes of each result with the values in parameters.json.
"""

import functools
import json
import re
import sys
from pathlib import Path

from cfnlint.config import ConfigMixIn
from cfnlint.decode.decode import decode_str
from cfnlint.runner import Runner

from tests.differential.answers import reference


@functools.cache
def linter():
    """Loading the rules takes longer than running them."""
    return Runner(ConfigMixIn(regions=["us-east-1"]))


@functools.cache
def errors_in(text):
    template, faults = decode_str(text)
    matches = faults or linter().validate_template(template)
    return {f"{match.rule.id} {match.message}" for match in matches if match.rule.id.startswith("E")}


def errors(path):
    return errors_in(path.read_text(encoding="utf-8"))


def new_errors(folder):
    plan = json.loads((folder / "plan.json").read_text(encoding="utf-8"))
    if not plan["steps"]:
        return []
    *steps, last = plan["steps"]
    known = errors(folder / plan["deployed"]) | errors(folder / last["template"])
    paths = [folder / each["template"] for step in steps for each in (step, *step.get("backOut", []))]
    return [f"{path}: {error}" for path in paths for error in sorted(errors(path) - known)]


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


def translated(folder):
    names = "new.json", "keep-ids.yaml", "parameters.json"
    new, snippet, parameters = ((folder / name).read_text(encoding="utf-8") for name in names)
    return reference().translate(edited(reference().parse(new), snippet), parameters=json.loads(parameters))


def main(command, *names):
    folders = map(Path, names)
    if command == "lint":
        print(json.dumps([line for folder in folders for line in new_errors(folder)], indent=1))
    else:
        print(json.dumps([translated(folder) for folder in folders]))


if __name__ == "__main__":
    main(*sys.argv[1:])
