"""A seeded generator of SAM templates. With tests/differential on sys.path:

    from generator import generate
    case = generate(7)  # case.template, case.region, case.parameters, case.text()

About nine templates in ten are valid. `mutate=False` leaves out the deliberate damage, and `current=False`
what translator 1.108 lacks or does otherwise than 1.110.
"""

import json
from typing import NamedTuple

from . import (
    connector,
    events,
    function,
    graphql,
    http_api,
    mutation,
    rest_api,
    small_types,
    state_machine,
    websocket_api,
)
from .draft import Draft

# Each feature adds a group of resources. The number is its weight.
FEATURES = {
    "rest_api": (rest_api.add_with_routes, 10),
    "http_api": (http_api.add_with_routes, 4),
    "function": (function.add_several, 4),
    "events": (events.add_consumers, 4),
    "state_machine": (state_machine.add, 2),
    "connector": (connector.add_several, 2),
    "graphql": (graphql.add, 1),
    "small_types": (small_types.add_several, 2),
    "websocket_api": (websocket_api.add_several, 2),
}
REGIONS = ["us-east-1"] * 5 + ["eu-west-1", "ap-southeast-2", "cn-north-1", "cn-northwest-1", "us-gov-west-1"] * 2
REGIONS += ["us-iso-east-1", "us-isob-east-1", "eu-isoe-west-1", "us-isof-south-1", "eusc-de-east-1"]


class Case(NamedTuple):
    template: dict
    region: str
    parameters: dict

    def text(self):
        return json.dumps(self.template, indent=1, ensure_ascii=False) + "\n"


def generate(seed, feature=None, mutate=True, current=True):
    draft = Draft(seed, current)
    region = draft.pick(*REGIONS)
    weights = [weight if current or name != "websocket_api" else 0 for name, (_, weight) in FEATURES.items()]
    features = [feature] if feature else draft.random.choices(list(FEATURES), weights, k=draft.pick(1, 1, 1, 2, 2, 3))
    _add_globals(draft, features)
    for name in features:
        FEATURES[name][0](draft)
    template = mutation.copy(draft, draft.template(), shuffle=draft.chance(0.7))
    if mutate:
        mutation.maybe_damage(draft, template)
    declared = template.get("Parameters", {})
    return Case(template, region, {name: value for name, value in draft.overrides.items() if name in declared})


def _add_globals(draft, features):
    sections = {"Function": function.global_section(draft)}
    if "rest_api" in features:
        sections["Api"] = rest_api.global_section(draft)
    if "http_api" in features:
        sections["HttpApi"] = http_api.global_section(draft)
    if "websocket_api" in features:
        sections["WebSocketApi"] = websocket_api.global_section(draft)
    if "state_machine" in features:
        sections["StateMachine"] = {"PropagateTags": True}
    if "small_types" in features:
        sections |= small_types.global_sections(draft)
    draft.globals = draft.some_of(0.5, **sections)
