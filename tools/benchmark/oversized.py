"""Inputs that pass one limit each, and long chains that must work. Run it to see what each costs:

python3 -m tools.benchmark.oversized build/release/sam-translate
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

Files = dict[str, str]
TEMPLATE = "template.yaml"
TRANSLATE = ("translate", "--stdout")
DIFF = ("diff", "old.yaml", TEMPLATE)
EXTENSIONS = ["AWS::LanguageExtensions", "AWS::Serverless-2016-10-31"]
QUEUE = "Resources:\n  Queue:\n    Type: AWS::SQS::Queue\n"
CHAIN = 10_000


@dataclass
class Case:
    files: Callable[[], Files]
    # Part of what the program says.
    answer: str
    arguments: tuple[str, ...] = TRANSLATE
    status: int = 2

    def write(self, folder: Path) -> None:
        for name, text in ({"old.yaml": QUEUE} | self.files()).items():
            (folder / name).write_text(text)


def template(**sections: Any) -> Files:
    return {TEMPLATE: json.dumps(sections)}


def queue(name: Any) -> dict[str, Any]:
    return {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": name}}


def child(path: str) -> dict[str, Any]:
    return {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": path}}


def aliases(first: str, levels: int) -> Files:
    rows = [f"  a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 10)}]\n" for level in range(1, levels + 1)]
    return {TEMPLATE: f"{QUEUE}Metadata:\n  a0: &a0 {first}\n{''.join(rows)}"}


def loops(depth: int, width: int, name: str = "q") -> Files:
    body: dict[str, Any] = {"Queue" + "x".join(f"${{V{level}}}" for level in range(depth)): queue(name)}
    for level in range(depth):
        body = {f"Fn::ForEach::L{level}": [f"V{level}", [str(item) for item in range(width)], body]}
    return template(Transform=EXTENSIONS, Resources=body)


def grown_by_sub(levels: int) -> Any:
    value: Any = "x" * 10
    for _ in range(levels):
        value = {"Fn::Sub": ["${A}" * 10, {"A": value}]}
    return value


def grown_by_join(levels: int) -> Any:
    value: Any = "x" * 10
    for _ in range(levels):
        value = {"Fn::Join": [",x" * 10, {"Fn::Split": ["x", value]}]}
    return value


def files_in_a_row(count: int, make: Callable[[str], Any], last: Any) -> Files:
    names = [TEMPLATE, *(f"{index}.yaml" for index in range(count))]
    return {names[-1]: json.dumps(last)} | {name: json.dumps(make(after)) for name, after in pairwise(names)}


def stacks(depth: int, width: int) -> Files:
    return files_in_a_row(
        depth,
        lambda path: {"Resources": {f"Child{index}": child(path) for index in range(width)}},
        {"Resources": {"Queue": queue("q")}},
    )


def includes(depth: int, width: int) -> Files:
    def including(path: str) -> Any:
        include = {"Fn::Transform": {"Name": "AWS::Include", "Parameters": {"Location": path}}}
        return {"Resources": {"Queue": queue("q")}, "Metadata": {f"Copy{index}": include for index in range(width)}}

    return files_in_a_row(depth, including, {"Last": 1})


def parameter_files() -> Files:
    return {TEMPLATE: QUEUE, "300.yaml": "[]"} | {f"{index}.yaml": f"- file://{index + 1}.yaml" for index in range(300)}


def conditions(first: Any) -> Files:
    """Each condition uses the one before twice, so a walk with no memory doubles at every step."""
    chain = {f"C{index + 1}": {"Fn::And": [{"Condition": f"C{index}"}] * 2} for index in range(CHAIN)}
    return template(
        Parameters={"Stage": {"Type": "String"}},
        Conditions=chain | {"C0": first},
        Resources={"Queue": queue("q") | {"Condition": f"C{CHAIN}"}},
    )


def references(first: Any) -> Files:
    """The first queue is renamed, and the change spreads to the last."""
    chain = {
        f"Q{index + 1}": queue({"Fn::Sub": f"${{Q{index}.QueueName}}${{Q{index}.QueueName}}"}) for index in range(CHAIN)
    }
    return template(Resources=chain | {"Q0": queue(first)}) | {
        "old.yaml": json.dumps({"Resources": chain | {"Q0": queue("old")}})
    }


CASES = {
    "file size": Case(lambda: {TEMPLATE: QUEUE + "#" * (17 << 20)}, "limit of 16 MiB"),
    "YAML nesting": Case(lambda: {TEMPLATE: f"{QUEUE}Metadata: {'[' * 1_000_000}"}, "limit of 200 levels"),
    "JSON nesting": Case(lambda: {TEMPLATE: '{"a":' * 1_000_000}, "limit of 200 levels"),
    "aliases of values": Case(lambda: aliases("x", 9), "limit of 1000000 values"),
    "aliases of text": Case(lambda: aliases("x" * 1_000_000, 4), "limit of 64 MiB"),
    "loop copies": Case(lambda: loops(5, 100), "limit of 100000 copies"),
    "loop nesting": Case(lambda: loops(6, 1), "limit of 5"),
    "loops of text": Case(lambda: loops(2, 300, "${V0}" + "x" * 1_000_000), "limit of 64 MiB"),
    "Fn::Sub growth": Case(lambda: template(Resources={"Q": queue(grown_by_sub(30))}), "limit of 4 MiB", DIFF),
    "Fn::Join growth": Case(lambda: template(Resources={"Q": queue(grown_by_join(30))}), "limit of 4 MiB", DIFF),
    "all texts together": Case(
        lambda: template(Resources={f"Q{index}": queue(grown_by_sub(5)) for index in range(2000)}),
        "limit of 256 MiB",
        DIFF,
    ),
    "stack depth": Case(lambda: stacks(40, 1), "limit of 32", DIFF),
    "stack count": Case(lambda: stacks(9, 10), "limit of 2500", DIFF),
    "include depth": Case(lambda: includes(40, 1), "limit of 32"),
    "include expansion": Case(lambda: includes(9, 10), "limit of 1000000 values"),
    "parameter files": Case(parameter_files, "limit of 200", (*TRANSLATE, "--parameter-overrides", "file://0.yaml")),
    "TOML keys": Case(lambda: {TEMPLATE: QUEUE, "samconfig.toml": "a." * 1_000_000 + "a = 1"}, "limit of 10000", DIFF),
    "condition chain": Case(lambda: conditions({"Fn::Equals": [{"Ref": "Stage"}, "prod"]}), "undetermined", DIFF, 0),
    "condition cycle": Case(lambda: conditions({"Condition": f"C{CHAIN}"}), "update-refused", DIFF, 1),
    "reference chain": Case(lambda: references("new"), f"Q{CHAIN}", DIFF, 1),
    "reference cycle": Case(lambda: references({"Ref": f"Q{CHAIN}"}), "update-refused", DIFF, 1),
}


def main() -> None:
    program = os.path.abspath(sys.argv[1])
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            case.write(Path(folder))
            command = ["time", "-f", "%e %M", program, *case.arguments]
            result = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds, kibibytes = result.stderr.splitlines()[-1].split()
        print(f"{name}: exit {result.returncode}, {float(seconds):.2f} s, {int(kibibytes) / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
