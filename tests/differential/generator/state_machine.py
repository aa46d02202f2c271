"""State machines and their events."""

from . import events, policies, routes


def add(draft, api_events=None):
    properties = policies.role_settings(draft)
    if "Policies" in properties and not isinstance(properties["Policies"], str | list):
        properties["Policies"] = [properties["Policies"]]
    if "Policies" not in properties:
        properties |= draft.some_of(0.4, Role=draft.arn("iam"))
    properties |= {"Definition": _definition(draft)} if draft.chance(0.7) else {"DefinitionUri": draft.s3_location()}
    properties |= draft.some_of(
        0.25,
        Name=draft.text(),
        Type=draft.spelled("EXPRESS"),
        Tracing={"Enabled": draft.spelled(draft.flag())},
        Logging={"Level": "ALL", "IncludeExecutionData": draft.flag()},
        DefinitionSubstitutions={"Table": draft.text()},
    )
    if draft.chance(0.35):
        gradual = {"Type": draft.pick("LINEAR", "CANARY"), "Interval": draft.number(), "Percentage": 25}
        properties["AutoPublishAlias"] = draft.pick("live", "Blue2")
        properties |= draft.some_of(
            0.5, DeploymentPreference=draft.pick(gradual, {"Type": "ALL_AT_ONCE"}), UseAliasAsEventTarget=draft.flag()
        )
    own_events = (api_events or {}) | events.named(draft, [_event(draft) for _ in draft.times(0, 4)])
    if own_events:
        properties["Events"] = own_events
    return draft.add("StateMachine", properties, draft.inherit("StateMachine")[0])


def _definition(draft):
    names = draft.sample(("Pay", "Ship", "Prüfen", "notify", "Wait 2"), 1, 5)
    states = {
        name: {"Type": "Task", "Resource": draft.arn("lambda")}
        | ({"Next": following} if following else {"End": True})
        | draft.some_of(
            0.4,
            Parameters={
                "note": draft.text(),
                "list": [draft.text(), None, [draft.text()], [], {}],
                "table": "${Table}",
            },
            Retry=[{"ErrorEquals": ["States.ALL"], "BackoffRate": draft.pick(2, 2.0, 1.5, 1e-7)}],
            TimeoutSeconds=draft.number(),
        )
        for name, following in zip(names, [*names[1:], None], strict=True)
    }
    return {"StartAt": names[0], "States": states} | draft.some_of(
        0.4, Comment=draft.pick(draft.text(), "{{resolve:ssm:comment:1}}")
    )


def _event(draft):
    if draft.chance(0.2):
        return "Api", routes.event_properties(draft, routes.new_route(draft, "ServerlessRestApi"))
    kind, properties = draft.pick(events.schedule, events.schedule_v2, events.rule)(draft)
    if kind == "Schedule":
        properties |= draft.some_of(0.3, RoleArn="arn:aws:iam::111122223333:role/rule", Target={"Id": draft.text()})
    else:
        properties.pop("Enabled", None)
    return kind, properties
