"""What the reference makes of a template.

An answer is {"template": output}, {"rejected": resource names, "messages": texts} or {"crashed": exception}.
"""

import hashlib
import importlib
import json
import re
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools" / "reference"))


def reference():
    try:
        return importlib.import_module("aws_translator")
    except ModuleNotFoundError as error:
        sys.exit(f"{error}: run this with a Python that has aws-sam-translator")


def is_current():
    """Whether the reference is 1.110 or later. conda-forge's is 1.108."""
    return tuple(map(int, reference().VERSION.split(".")[:2])) >= (1, 110)


def brought_up_to_date(answer):
    """In 1.110, the domain of an HTTP API is tagged even when SAM cannot edit the API's document."""
    for name, resource in answer.get("template", {}).get("Resources", {}).items():
        if name.startswith("ApiGatewayDomainNameV2") and resource["Type"] == "AWS::ApiGatewayV2::DomainName":
            resource["Properties"].setdefault("Tags", {"httpapi:createdBy": "SAM"})
    return answer


def ask(template, region, parameters=None):
    translator = reference()
    try:
        output = translator.translate(json.loads(json.dumps(template)), region, parameters)
        answer = {"template": json.loads(json.dumps(output))}
        return answer if is_current() else brought_up_to_date(answer)
    except translator.RejectedError as error:
        named = set(re.findall(r"Resource with id \[(.*?)\]", str(error)))
        # The reference also blames IDs that it generated, which the author never typed.
        return {"rejected": sorted(name for name in named if name in template["Resources"]), "messages": error.messages}
    except Exception as error:
        return {"crashed": repr(error)}


def ask_with_cache(case, folder):
    if folder is None:
        return ask(*case)
    key = json.dumps([reference().VERSION, case])
    entry = folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
    if entry.exists():
        return json.loads(entry.read_text())
    answer = ask(*case)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        json.dump(answer, file)
    Path(file.name).replace(entry)
    return answer
