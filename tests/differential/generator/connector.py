"""Connectors, embedded or not, between resources of the template or described ones."""

from . import function, state_machine
from .draft import get_att, ref

READ, WRITE, BOTH = [["Read"]], [["Write"]], [["Read", "Write"]]
ANY = [["Read"], ["Write"], ["Write", "Read"], ["Read", "Read"]]
FUNCTION, MACHINE, TABLE = "Lambda::Function", "StepFunctions::StateMachine", "DynamoDB::Table"
QUEUE, TOPIC, BUCKET, BUS, RULE = "SQS::Queue", "SNS::Topic", "S3::Bucket", "Events::EventBus", "Events::Rule"
CALLER = {FUNCTION: WRITE, BUCKET: ANY, TABLE: ANY, TOPIC: WRITE, MACHINE: ANY, BUS: WRITE}
# For each source, its destinations with the permission lists that they take.
LINKS = {
    FUNCTION: CALLER | {QUEUE: ANY, "Location::PlaceIndex": READ},
    MACHINE: CALLER | {QUEUE: WRITE},
    RULE: dict.fromkeys((TOPIC, BUS, MACHINE, FUNCTION, QUEUE), WRITE),
    TOPIC: {QUEUE: WRITE, FUNCTION: WRITE},
    QUEUE: {FUNCTION: BOTH},
    TABLE: {FUNCTION: READ},
    BUCKET: {FUNCTION: WRITE},
    "ApiGateway::RestApi": {FUNCTION: WRITE},
    "ApiGatewayV2::Api": {FUNCTION: WRITE},
    "AppSync::DataSource": {TABLE: ANY, FUNCTION: WRITE, BUS: WRITE},
    "AppSync::GraphQLApi": {FUNCTION: WRITE},
}


def add_several(draft):
    for _ in draft.times(1, 3):
        _add(draft)


def _add(draft):
    source_type = draft.pick(FUNCTION, FUNCTION, FUNCTION, MACHINE, RULE, *LINKS)
    destination_type = draft.pick(*LINKS[source_type])
    destinations = [_end(draft, destination_type) for _ in range(draft.pick(1, 1, 1, 2, 3))]
    source = _end(draft, source_type, destinations)
    properties = {
        "Destination": destinations[0] if len(destinations) == 1 and draft.chance(0.7) else destinations,
        "Permissions": draft.pick(*LINKS[source_type][destination_type]),
    }
    if source_type in (QUEUE, TABLE) and "Id" in source and "Id" in destinations[0]:
        stream = get_att(source["Id"], "Arn" if source_type == QUEUE else "StreamArn")
        draft.add_plain(
            "Lambda::EventSourceMapping", {"FunctionName": ref(destinations[0]["Id"]), "EventSourceArn": stream}
        )
    if "Id" not in source or draft.chance(0.5):
        name = draft.add("Connector", properties | {"Source": source})
    else:
        key = draft.name("Link")
        name = source["Id"] + key
        properties |= draft.some_of(0.2, SourceReference={"Qualifier": "prod/GET/orders"})
        attributes = draft.some_of(0.2, DeletionPolicy="Retain", Metadata={"Note": "a"}, Condition=draft.condition())
        draft.resources[source["Id"]]["Connectors"] = {key: {"Properties": properties} | attributes}
    if draft.chance(0.2):
        draft.resources[draft.add_plain(TOPIC)]["DependsOn"] = draft.pick(name, [name])


def _end(draft, type_name, targets=()):
    if draft.chance(0.2):
        return {
            "Type": f"AWS::{type_name}",
            "Arn": draft.arn("service"),
            "RoleName": draft.text(),
            "QueueUrl": draft.text(),
            "ResourceId": draft.text(),
            "Name": draft.text(),
            "Qualifier": "*",
        }
    if draft.chance(0.7) and (name := _add_serverless(draft, type_name)):
        return {"Id": name}
    properties = {}
    role_property = {FUNCTION: "Role", MACHINE: "RoleArn", "AppSync::DataSource": "ServiceRoleArn"}.get(type_name)
    if role_property:
        properties[role_property] = get_att(draft.add_plain("IAM::Role"))
    if type_name == RULE:
        role = get_att(draft.add_plain("IAM::Role"))
        properties["Targets"] = [{"Arn": end.get("Arn") or get_att(end["Id"]), "RoleArn": role} for end in targets]
    return {"Id": draft.add_plain(type_name, properties)}


def _add_serverless(draft, type_name):
    if type_name in (FUNCTION, MACHINE):
        name = function.add(draft) if type_name == FUNCTION else state_machine.add(draft)
        # A connector can attach its policy only to a role of the same template.
        draft.resources[name]["Properties"].pop("Role", None)
        return name
    if type_name == TABLE:
        return draft.add("SimpleTable", {})
    if type_name == "ApiGateway::RestApi":
        return draft.add("Api", {"StageName": "prod"})
    return draft.add("HttpApi", {}) if type_name == "ApiGatewayV2::Api" else None
