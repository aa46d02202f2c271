"""Runs the binary on a template, and judges its result against an answer of the reference."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

CLOCK = "1700000000"
REPOSITORY_URL = "https://serverlessrepo.invalid/template"
# The reference builds these lists from Python sets, so their order differs from run to run.
UNORDERED = ("/DependsOn", "/SharedUsagePlanCondition/Fn::Or", "/ServerlessCodeDeployCondition/Fn::Or")


def first_difference(got, want, path=""):
    """Describes the first place where two JSON values differ, in type, value or list order; None if they do not."""
    if want == REPOSITORY_URL and isinstance(got, str):
        return None
    if path.endswith("/DependsOn"):
        got, want = ([side] if isinstance(side, str) else side for side in (got, want))
    if isinstance(got, dict) and isinstance(want, dict):
        if got.keys() != want.keys():
            # A moved Deployment ID often just echoes a difference in the API, which says more.
            inner = _difference_in_rest_apis(got, want, path) if path == "/Resources" else None
            return inner or f"{path}: missing {sorted(want.keys() - got)}, extra {sorted(got.keys() - want)}"
        children = [(got[key], want[key], key) for key in sorted(want, key=lambda key: key != "Resources")]
    elif isinstance(got, list) and isinstance(want, list) and len(got) == len(want):
        if path.endswith(UNORDERED):
            got, want = sorted(got, key=json.dumps), sorted(want, key=json.dumps)
        children = zip(got, want, range(len(want)), strict=True)
    elif type(got) is type(want) and got == want:
        return None
    else:
        return f"{path}: got {json.dumps(got)[:160]}, want {json.dumps(want)[:160]}"
    return next(filter(None, (first_difference(ours, theirs, f"{path}/{key}") for ours, theirs, key in children)), None)


def _difference_in_rest_apis(got, want, path):
    apis = [name for name in want if name in got and want[name].get("Type") == "AWS::ApiGateway::RestApi"]
    return next(filter(None, (first_difference(got[name], want[name], f"{path}/{name}") for name in apis)), None)


def run_binary(binary, template, region, parameters=None, cwd=None):
    command = [os.path.abspath(binary), "--template-file", str(template), "--region", region, "--stdout"]
    environment = {name: value for name, value in os.environ.items() if name == "PATH" or "SAN_OPTIONS" in name}
    environment |= {"SOURCE_DATE_EPOCH": CLOCK, "AWS_EC2_METADATA_DISABLED": "true"}
    with tempfile.TemporaryDirectory() as scratch:
        if parameters:
            values = Path(scratch, "parameters.json")
            values.write_text(parameter_file_text(parameters), encoding="utf-8")
            command += ["--parameter-overrides", f"file://{values}"]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", env=environment, cwd=cwd, timeout=60
        )


def parameter_file_text(parameters):
    return json.dumps([{"ParameterKey": name, "ParameterValue": value} for name, value in parameters.items()])


def disagreement(result, answer):
    """Describes how a run of the binary departs from the reference's answer; None if it agrees."""
    complaint = " ".join(result.stderr.split())[:240]
    if result.returncode not in (0, 2):
        return f"crashed with status {result.returncode}: {complaint}"
    if "crashed" in answer:
        return None
    if "rejected" in answer:
        if result.returncode == 0:
            return f"accepted, but the reference says: {answer['messages'][0][:240]}"
        unnamed = [
            name for name in answer["rejected"] if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", result.stderr)
        ]
        return f"no error names {unnamed}: {complaint}" if unnamed else None
    if result.returncode == 2:
        return f"rejected a valid template: {complaint}"
    try:
        return first_difference(json.loads(result.stdout), answer["template"])
    except ValueError:
        return "stdout is not JSON"
