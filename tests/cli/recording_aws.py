"""A stand-in for the `aws` program: records each call, and answers from a script. It opens no connection."""

import json
import sys
from pathlib import Path


def _file_text(previous, word):
    if word.startswith("file://") or previous in ("--template-file", "--body"):
        return Path(word.removeprefix("file://")).read_text(encoding="utf-8")
    return None


def main(folder, words):
    pairs = list(zip(words, words[1:], strict=False))
    call = {
        "name": " ".join(words[:2]),
        "words": words,
        "options": {flag: value for flag, value in pairs if flag.startswith("--")},
        "files": {flag: text for flag, value in pairs if (text := _file_text(flag, value)) is not None},
    }
    with (folder / "calls.jsonl").open("a") as log:
        log.write(json.dumps(call) + "\n")

    request = json.dumps(call["words"]) + call["files"].get("--cli-input-json", "")
    for answer in reversed(json.loads((folder / "script.json").read_text())):
        if answer["name"] != call["name"] or answer["when"] not in request:
            continue
        if answer["error"]:
            print(answer["error"], file=sys.stderr)
            return 254
        text = answer["reply"] if isinstance(answer["reply"], str) else json.dumps(answer["reply"])
        if "--output-template-file" in call["options"]:
            Path(call["options"]["--output-template-file"]).write_text(text)
        else:
            print(text)
        return 0
    print(f"the test did not expect {words}", file=sys.stderr)
    return 252


class RecordingAws:
    """Makes `folder/aws`."""

    def __init__(self, folder):
        self.folder = folder
        self._script = []
        folder.mkdir()
        (folder / "calls.jsonl").touch()
        (folder / "script.json").write_text("[]")
        (folder / "aws").write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{__file__}" "{folder}" "$@"\n')
        (folder / "aws").chmod(0o755)

    def answer(self, name, reply="", when="", error=""):
        """Applies to the calls whose request holds the text `when`. A later answer wins."""
        self._script.append({"name": name, "reply": reply, "when": when, "error": error})
        (self.folder / "script.json").write_text(json.dumps(self._script))

    def refuse(self, name, code, message):
        self.answer(name, error=f"An error occurred ({code}) when calling the operation: {message}")

    def hold_stack(self, name, template, parameters=None):
        stack = {
            "StackId": f"arn:aws:cloudformation:us-east-1:123456789012:stack/{name}/1",
            "StackName": name,
            "StackStatus": "UPDATE_COMPLETE",
            "Parameters": [{"ParameterKey": k, "ParameterValue": v} for k, v in (parameters or {}).items()],
        }
        self.answer("cloudformation describe-stacks", {"Stacks": [stack]}, when=name)
        self.answer("cloudformation get-template", {"TemplateBody": template}, when=name)

    def calls(self, name=None):
        calls = map(json.loads, (self.folder / "calls.jsonl").read_text().splitlines())
        return [call for call in calls if name in (None, call["name"])]

    def names(self):
        return [call["name"] for call in self.calls()]


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
