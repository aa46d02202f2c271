"""A template under construction, and the random choices that fill it."""

import json
import random
import re

NO_VALUE = {"Ref": "AWS::NoValue"}
CONDITIONS = ("IsProd", "InEurope", "HasBudget", "Beta")
NOUNS = ("Order", "Cart", "User", "Photo", "Invoice", "Stock", "Mail", "Audit", "Search", "Price", "a", "Z9")
PLAIN_TEXTS = ("orders", "Handles the night shift", "v2", "a-b_c", "true", "42")
AWKWARD_TEXTS = ("café", "größe €", "注文", "ok 😀", "it's", 'say "hi"', 'it\'s "both"', "back\\slash", "two\nlines\t")
AWKWARD_TEXTS += ("no\u00a0break", "bell\u0007", "${!Literal}")


def ref(name):
    return {"Ref": name}


def get_att(name, attribute="Arn"):
    return {"Fn::GetAtt": [name, attribute]}


class Draft:
    def __init__(self, seed, current):
        self.current = current
        self.random = random.Random(seed)
        self.resources = {}
        self.globals = {}
        self.parameters = {}
        self.overrides = {}
        self.mappings = {}
        self.references = []
        self.routes = {}
        self._names = set()
        # Rates that hold for a whole template, so that some come out plain and others dense.
        self.intrinsic_rate = self.pick(0, 0.1, 0.25, 0.5)
        self.condition_rate = self.pick(0, 0, 0.3, 0.9)
        self.density = self.pick(0.5, 1, 1, 1.6)
        self.twin_paths = self.chance(0.15)

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def times(self, least, most):
        return range(self.random.randint(least, most))

    def sample(self, choices, least=1, most=3):
        choices = list(choices)
        return self.random.sample(choices, min(len(choices), self.random.randint(least, most)))

    def some_of(self, probability, /, **entries):
        """Keeps each entry with about this probability."""
        return {key: value for key, value in entries.items() if self.chance(probability * self.density)}

    def some_new(self, probability, /, **entries):
        """The same, for entries that translator 1.108 does not know."""
        return self.some_of(probability if self.current else 0, **entries)

    def name(self, suffix=""):
        """A name that is new in this template."""
        name = self.pick(*NOUNS) + suffix
        while name in self._names:
            name += str(self.random.randrange(10))
        self._names.add(name)
        return name

    def flag(self):
        return self.chance(0.6)

    def words(self):
        return self.pick(*(AWKWARD_TEXTS if self.chance(0.3) else PLAIN_TEXTS))

    def condition(self):
        return self.pick(*CONDITIONS)

    def either(self, first, second=NO_VALUE):
        branches = [first, second] if self.chance(0.6) else [second, first]
        return {"Fn::If": [self.condition(), *branches]}

    def parameter(self, value, may_be_unset=False):
        name = self.name("Setting")
        source = self.pick("default", "default", "given", "both", "none" if may_be_unset else "default")
        if not isinstance(value, str):
            source = "none" if source == "none" else "default"
        self.parameters[name] = {"Type": "Number" if type(value) in (int, float) else "String"}
        if source in ("default", "both"):
            self.parameters[name]["Default"] = value if source == "default" else "overridden"
        if source in ("given", "both"):
            self.overrides[name] = value
        return name

    def known(self, value):
        """The value, or a reference that SAM's parameter pass turns into it."""
        return ref(self.parameter(value)) if self.chance(self.intrinsic_rate) else value

    def mapped(self, value):
        key = self.name("Key")
        self.mappings[key] = value
        return {"Fn::FindInMap": ["Settings", self.known("main"), key]}

    def spelled(self, value):
        """A scalar, or any intrinsic that could stand for it."""
        if not self.chance(self.intrinsic_rate):
            return value
        name = self.parameter(value, may_be_unset=True)
        if not isinstance(value, str):
            return self.pick(ref(name), self.either(value))
        if self.chance(0.1):
            return self.mapped(value)
        return self.pick(
            ref(name),
            ref(name),
            {"Fn::Sub": f"${{{name}}}"},
            {"Fn::Sub": f"${{{name}}}-${{AWS::Region}}-${{AWS::StackName}}"},
            {"Fn::Sub": [f"${{Inner}}.${{AWS::Partition}}.${{{name}}}", {"Inner": ref(name)}]},
            {"Fn::Join": ["-", [ref(name), ref("AWS::Region")]]},
            {"Fn::ImportValue": value},
            self.either(value, ref(name)),
        )

    def text(self):
        return self.spelled(self.words())

    def number(self, least=1, most=300):
        return self.spelled(self.random.randint(least, most))

    def arn(self, service, resource=None):
        return self.spelled(f"arn:aws:{service}:us-east-1:111122223333:{resource or self.pick(*NOUNS).lower()}")

    def tags(self):
        keys = self.sample(("team", "Cost-Center", "env", "app:name", "größe", "a", "Owner"), 1, 6)
        return {key: self.pick(self.text(), self.text(), self.text(), "", 7) for key in keys}

    def s3_location(self):
        key = self.pick("app.zip", "builds/7/app.zip", "café.zip", "a%20b.zip")
        if self.chance(0.5):
            return f"s3://artifacts/{key}" + self.pick("", "", "?versionId=v7")
        return {"Bucket": self.spelled("artifacts"), "Key": self.spelled(key)} | self.some_of(
            0.3, Version=self.spelled("v7")
        )

    def add_plain(self, type_name, properties=None):
        """Adds a CloudFormation resource, such as "SQS::Queue", and returns its name."""
        name = self.name(type_name.split("::")[1])
        self.resources[name] = {"Type": f"AWS::{type_name}"} | ({"Properties": properties} if properties else {})
        return name

    def add(self, type_name, properties, ignore_globals=None):
        """Adds a serverless resource, such as "Function", with random attributes, and returns its name."""
        resource = {"Type": f"AWS::Serverless::{type_name}", "Properties": properties}
        resource |= self.some_of(
            0.08,
            DeletionPolicy=self.pick("Retain", "Delete"),
            UpdateReplacePolicy=self.pick("Retain", "Delete", "Snapshot"),
            Metadata={"Note": self.text()},
        )
        if self.resources and self.chance(0.1):
            resource["DependsOn"] = self.pick(self.pick(*self.resources), self.sample(self.resources))
        if self.chance(self.condition_rate):
            resource["Condition"] = self.condition()
        if ignore_globals:
            resource["IgnoreGlobals"] = ignore_globals
        name = self.name(type_name)
        self.resources[name] = resource
        self.references.append(name)
        return name

    def inherit(self, type_name):
        """Chooses a resource's IgnoreGlobals. Returns it, with the global properties that then still apply."""
        section = self.globals.get(type_name, {})
        if not section or self.chance(0.75):
            return None, section
        if self.chance(0.3):
            return "*", {}
        ignored = self.sample(section, 1, 2)
        return ignored, {key: value for key, value in section.items() if key not in ignored}

    def template(self):
        body = {"Resources": self.resources}
        if self.globals:
            body["Globals"] = self.globals
        if self.references and self.chance(0.5):
            targets = self.sample(self.references, 1, 5)
            body["Outputs"] = {self.name("Output"): {"Value": self._mention(target)} for target in targets}
        # Choices are drawn before they are known to be kept, so much of what was declared is unused.
        used = set(re.findall(r"\w+", json.dumps(body)))
        declarations = {
            "Parameters": {name: value for name, value in self.parameters.items() if name in used},
            "Conditions": {name: {"Fn::Equals": [ref("AWS::AccountId"), name]} for name in CONDITIONS if name in used},
        }
        if mapped := {key: value for key, value in self.mappings.items() if key in used}:
            declarations["Mappings"] = {"Settings": {"main": mapped}}
        return {"Transform": "AWS::Serverless-2016-10-31"} | {k: v for k, v in declarations.items() if v} | body

    def _mention(self, target):
        return self.pick(
            ref(target),
            get_att(target),
            {"Fn::GetAtt": f"{target}.Arn"},
            {"Fn::Sub": f"is ${{{target}}} and ${{{target}.Arn}}"},
            {"Fn::Sub": ["${Value}", {"Value": ref(target)}]},
        )
