"""Plan folders written without the planner, so that `apply` is tested alone. Each moves a domain from Old to New."""

import copy
import json

from tests.cli.apply_case import STACK

DOMAIN = "AWS::ApiGateway::DomainName"
MAPPING = "AWS::ApiGateway::BasePathMapping"
RECORDS = "AWS::Route53::RecordSetGroup"
HOST = "books.example.org"
PARAMETERS = {"Token": "hunter2-secret", "Tier": "gold"}
KEPT = {"DeletionPolicy": "Retain", "UpdateReplacePolicy": "Retain", "Metadata": {"Migration": "yes"}}


def template(domain, kept=False, detached=False):
    """`domain` is its logical ID, or None to leave it out. When `detached`, nothing refers to it."""
    name = {"Ref": "LiveName"} if detached else {"Ref": domain}
    target = {"Ref": "LiveTarget"} if detached else {"Fn::GetAtt": [domain, "RegionalDomainName"]}
    record = {"Name": HOST, "Type": "A", "AliasTarget": {"DNSName": target}}
    resources = {
        "Api": {"Type": "AWS::ApiGateway::RestApi", "Properties": {"Description": {"Fn::Sub": "${Tier} ${Token}"}}},
        "Mapping": {"Type": MAPPING, "Properties": {"DomainName": name, "RestApiId": {"Ref": "Api"}}},
        "Records": {"Type": RECORDS, "Properties": {"HostedZoneId": "Z42", "RecordSets": [record]}},
    }
    if domain:
        resources[domain] = {"Type": DOMAIN, "Properties": {"DomainName": HOST}, **copy.deepcopy(KEPT if kept else {})}
    parameters = {"Token": {"Type": "String", "NoEcho": True}, "Tier": {"Type": "String", "Default": "tin"}}
    if detached:
        parameters |= {"LiveName": {"Type": "String"}, "LiveTarget": {"Type": "String"}}
    return {"Parameters": parameters, "Resources": resources}


def change(action, logical_id, type_name, **more):
    return {"action": action, "logicalId": logical_id, "type": type_name, **more}


def update(name, document, *changes, **more):
    return {"name": name, "kind": "update", "template": document, "changes": list(changes), **more}


def _rewired():
    return change("Modify", "Mapping", MAPPING, replacement="reportedOnly"), change("Modify", "Records", RECORDS)


def _detach(domain):
    request = {"domainName": {"Ref": "LiveName"}}
    call = {"service": "apigateway", "operation": "get-domain-name", "request": request}
    lookups = [
        {"name": "LiveName", "source": "physicalId", "key": domain},
        {"name": "LiveTarget", "source": "call", **call, "result": ["regionalDomainName"]},
    ]
    removal = change("Remove", domain, DOMAIN, retained=True)
    return update("detach", template(None, detached=True), removal, *_rewired(), lookups=lookups)


def _adopt(domain):
    entry = {
        "ResourceType": DOMAIN,
        "LogicalResourceId": domain,
        "ResourceIdentifier": {"DomainName": {"Ref": "LiveName"}},
    }
    document = template(domain, kept=True, detached=True)
    return [
        update("import", document, change("Import", domain, DOMAIN), kind="import", resourcesToImport=[entry]),
        update("converge", template(domain), change("Modify", domain, DOMAIN), *_rewired()),
    ]


def _release(domain):
    return update("release", template(domain), change("Modify", domain, DOMAIN))


def _rename(source, destination):
    sides = {"Source": source, "Destination": destination}
    mapping = {side: {"StackName": STACK, "LogicalResourceId": name} for side, name in sides.items()}
    return update("refactor", template(destination, kept=True), kind="refactor", resourceMappings=[mapping])


def plan_of(deployed, *steps, strategy="import"):
    return {
        "version": 1,
        "strategy": strategy,
        "stackName": STACK,
        "region": "us-east-1",
        "deployed": deployed,
        "steps": list(steps),
    }


def _retain():
    return update("retain", template("Old", kept=True), change("Modify", "Old", DOMAIN), backOut=[_release("Old")])


def import_plan():
    adopt, converge = _adopt("New")
    detach_new = update("detach", template(None, detached=True), change("Remove", "New", DOMAIN, retained=True))
    steps = _retain(), {**_detach("Old"), "backOut": _adopt("Old")}, {**adopt, "backOut": [detach_new, *_adopt("Old")]}
    return {**plan_of(template("Old"), *steps, converge), "parameters": {"Tier": "gold"}}


def refactor_plan():
    rename = {**_rename("Old", "New"), "backOut": [_rename("New", "Old"), _release("Old")]}
    return plan_of(template("Old"), _retain(), rename, _release("New"), strategy="refactor")


def edit_templates(plan, edit):
    edit(plan["deployed"])
    for step in plan["steps"]:
        edit(step["template"])
    return plan


def write(folder, plan):
    """Stores a plan whose documents are in place of their file names."""
    folder.mkdir(exist_ok=True)
    names = (f"{number}.json" for number in range(1000))

    def store(node):
        node = dict(node)
        for key in node.keys() & {"deployed", "template", "resourcesToImport", "resourceMappings"}:
            name = next(names)
            (folder / name).write_text(json.dumps(node[key], ensure_ascii=False), encoding="utf-8")
            node[key] = name
        for key in node.keys() & {"steps", "backOut"}:
            node[key] = [store(step) for step in node[key]]
        return node

    (folder / "plan.json").write_text(json.dumps(store(plan), indent=1))
