#!/usr/bin/env python3
"""Writes transform/connector/profiles.generated.inc from the connector facts in aws-sam-translator.

    connector_profiles.py SITE_PACKAGES

The rows are those of transform/connector/profiles.h. A profile of a shape that they cannot hold stops the run.
"""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

Facts = dict[str, Any]
OUTPUT = Path(__file__).resolve().parents[2] / "transform" / "connector" / "profiles.generated.inc"
MECHANISMS = {
    "AWS_IAM_ROLE_MANAGED_POLICY": "kRolePolicy",
    "AWS_LAMBDA_PERMISSION": "kLambdaPermission",
    "AWS_SNS_TOPIC_POLICY": "kTopicPolicy",
    "AWS_SQS_QUEUE_POLICY": "kQueuePolicy",
}
WAITERS = {None: "kNothing", "SOURCE": "kSource", "DESTINATION_EVENT_SOURCE_MAPPING": "kEventSourceMapping"}


def require(holds: bool, facts: Any) -> None:
    if not holds:
        raise SystemExit(f"the table cannot hold {json.dumps(facts)}")


def words(items: list[str]) -> str:
    """A C++ string of the items, with each placeholder spelled as a variable of Fn::Sub."""
    require(not any(" " in item for item in items), items)
    return json.dumps(re.sub(r"%\{(\w+)\.(\w+)\}", r"${\1\2}", " ".join(items)))


def row(*fields: str) -> str:
    return "    {" + ", ".join(fields) + "},\n"


def attribute(value: Any) -> str:
    if value is None:
        return ""
    return "Ref" if "Ref" in value else str(value["Fn::GetAtt"][1])


def type_row(name: str, facts: Facts) -> str:
    role = facts.get("Inputs", {}).get("Role", "")
    if not isinstance(role, str):
        require(role == {"Function": "GetEventsRuleRole"}, facts)
        role = "Targets"
    outputs = facts["Outputs"]
    attributes = [attribute(outputs.get(key)) for key in ("Arn", "Url", "Id", "Name")]
    return row(*(json.dumps(field) for field in [name, role, *attributes, outputs.get("Qualifier", "")]))


def mandatory_access(facts: Facts) -> list[str]:
    """The permissions that every connector of the profile must list."""
    if "ValidAccessCategories" not in facts:
        return []
    valid = {frozenset(choice) for choice in facts["ValidAccessCategories"]}
    mandatory = frozenset.intersection(*valid)
    known = facts["AccessCategories"]
    choices = {frozenset(choice) for size in range(1, len(known) + 1) for choice in combinations(known, size)}
    require(valid == {choice for choice in choices if mandatory <= choice}, facts)
    return sorted(mandatory)


def grants(mechanism: str, facts: Facts) -> Iterator[tuple[list[str], list[str], str]]:
    """The actions, resources and service principal of each grant of one permission."""
    if mechanism == "kLambdaPermission":
        require(set(facts) <= {"Action", "Principal", "SourceArn", "SourceAccount"}, facts)
        sources = [facts[key] for key in ("SourceArn", "SourceAccount") if key in facts]
        yield [facts["Action"]], sources, facts["Principal"]
        return
    for statement in facts["Statement"]:
        require(statement["Effect"] == "Allow", statement)
        if mechanism == "kRolePolicy":
            require(set(statement) == {"Effect", "Action", "Resource"}, statement)
            require(isinstance(statement["Action"], list) and isinstance(statement["Resource"], list), statement)
            yield statement["Action"], statement["Resource"], ""
        else:
            require(set(statement) == {"Effect", "Action", "Resource", "Principal", "Condition"}, statement)
            require(list(statement["Condition"]) == ["ArnEquals"], statement)
            source = statement["Condition"]["ArnEquals"]["aws:SourceArn"]
            yield [statement["Action"]], [statement["Resource"], source], statement["Principal"]["Service"]


def tables(data: Facts) -> str:
    profile_rows: list[str] = []
    grant_rows: list[str] = []
    for source, destinations in data["Permissions"].items():
        for destination, profile in destinations.items():
            mechanism, facts, first = MECHANISMS[profile["Type"]], profile["Properties"], len(grant_rows)
            for access, category in facts["AccessCategories"].items():
                for actions, resources, principal in grants(mechanism, category):
                    grant_rows.append(row(words([access]), words(actions), words(resources), words([principal])))
            profile_rows.append(
                row(
                    words([source]),
                    words([destination]),
                    f"Mechanism::{mechanism}",
                    json.dumps(facts["SourcePolicy"]),
                    f"Waiter::{WAITERS[facts.get('DependedBy')]}",
                    words(mandatory_access(facts)),
                    f"{{kGrants + {first}, {len(grant_rows) - first}}}",
                )
            )
    type_rows = [type_row(name, facts) for name, facts in data["CfnResourceProperties"].items()]
    arrays = {"ConnectableType kTypes": type_rows, "Grant kGrants": grant_rows, "Profile kProfiles": profile_rows}
    return "".join(f"constexpr {name}[] = {{\n{''.join(rows)}}};\n" for name, rows in arrays.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site_packages", type=Path, help="a folder that holds samtranslator/")
    source = parser.parse_args().site_packages / "samtranslator/model/connector_profiles/profiles.json"
    text = tables(json.loads(source.read_text(encoding="utf-8")))
    OUTPUT.write_text("// Generated by tools/tables/connector_profiles.py. Do not edit.\n" + text)


if __name__ == "__main__":
    main()
