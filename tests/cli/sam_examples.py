"""Pairs of SAM templates in which resources move to new logical IDs."""

import json
from dataclasses import dataclass, field

CERTIFICATE = "arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000000"
SAM = "AWS::Serverless-2016-10-31"


@dataclass
class Example:
    old: dict
    new: dict
    old_parameters: dict = field(default_factory=dict)
    new_parameters: dict = field(default_factory=dict)

    def write(self, folder):
        paths = folder / "old.json", folder / "new.json"
        for path, document in zip(paths, (self.old, self.new), strict=True):
            path.write_text(json.dumps(document, ensure_ascii=False, indent=1), encoding="utf-8")
        return paths


def function(**properties):
    code = {"CodeUri": "s3://library-code/loans.zip", "Handler": "loans.main", "Runtime": "python3.12"}
    return {"Type": "AWS::Serverless::Function", "Properties": {**code, **properties}}


def _library(host, zone="Z42", stage="v1", parameters=("Zone",), transform=SAM):
    domain = {"DomainName": host, "CertificateArn": CERTIFICATE, "BasePath": ["books", "loans"]}
    route = {"Type": "Api", "Properties": {"RestApiId": {"Ref": "Desk"}, "Path": "/loans", "Method": "post"}}
    api = {"StageName": stage, "Domain": {**domain, "Route53": {"HostedZoneId": zone}}}
    return {
        "Transform": transform,
        "Parameters": {name: {"Type": "String"} for name in parameters},
        "Mappings": {"Zones": {"public": {"Id": "Z42"}}},
        "Resources": {
            "Desk": {"Type": "AWS::Serverless::Api", "Properties": api},
            "Loans": function(Events={"Lend": route}),
        },
        "Outputs": {"Target": {"Value": {"Fn::GetAtt": ["Desk.DomainName", "RegionalDomainName"]}}},
    }


def domain():
    """The domain's name is written out."""
    values = {"Zone": "example.org"}
    return Example(_library({"Fn::Sub": "books.${Zone}"}), _library("books.example.org"), values, values)


def domain_and_records():
    """The domain and its zone become parameters."""
    old = _library({"Fn::Sub": "books.${Zone}"}, {"Fn::FindInMap": ["Zones", "public", "Id"]})
    new = _library({"Ref": "Host"}, {"Ref": "ZoneId"}, parameters=("Host", "ZoneId"))
    return Example(old, new, {"Zone": "example.org"}, {"Host": "books.example.org", "ZoneId": "Z42"})


def domain_and_stage():
    """AWS::LanguageExtensions is added."""
    old = _library({"Fn::Sub": "books.${Zone}"}, stage={"Ref": "Label"}, parameters=("Zone", "Label"))
    values = {"Zone": "example.org", "Label": "v1"}
    return Example(old, {**old, "Transform": ["AWS::LanguageExtensions", SAM]}, values, values)


def renamed_api():
    """Everything that SAM names after the API moves, and not all of it can be refactored."""
    example = domain()
    example.new = json.loads(json.dumps(example.old).replace("Desk", "Counter"))
    return example


def lone_table():
    """The stack's only resource is renamed."""
    table = {"Type": "AWS::Serverless::SimpleTable", "Properties": {"TableName": "members"}}
    return Example(*({"Transform": SAM, "Resources": {name: dict(table)}} for name in ("Members", "Readers")))


def _store(table, worker):
    variables = {"TABLE": {"Ref": table}, "KEY": {"Ref": "Key"}, "QUEUE": {"Fn::Sub": "arn=${Returns.Arn}"}}
    return {
        "Transform": SAM,
        "Parameters": {"Key": {"Type": "String", "NoEcho": True}},
        "Resources": {
            table: {"Type": "AWS::Serverless::SimpleTable", "Properties": {"TableName": "members"}},
            "Returns": {"Type": "AWS::SQS::Queue", "DependsOn": table},
            worker: function(
                FunctionName="reminders",
                Description="Erinnert an fällige Bücher",
                Environment={"Variables": variables},
                Policies=[{"DynamoDBReadPolicy": {"TableName": {"Ref": table}}}],
            ),
            "Audit": function(Environment={"Variables": {"TARGET": {"Fn::GetAtt": [worker, "Arn"]}}}),
        },
        "Outputs": {"Table": {"Value": {"Fn::GetAtt": [table, "Arn"]}, "Export": {"Name": "members-arn"}}},
    }


def table_and_function():
    """Both are renamed at once, in a stack with a secret, an export and text outside ASCII."""
    values = {"Key": "open-sesame"}
    return Example(_store("Members", "Remind"), _store("Readers", "Reminder"), values, values)


ALL = (domain, domain_and_records, domain_and_stage, renamed_api, lone_table, table_and_function)
