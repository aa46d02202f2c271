"""Changes to a finished template: shuffled keys, intrinsics in odd places, and mistakes."""

from .draft import NO_VALUE, ref


def copy(draft, value, shuffle):
    """A copy in which no two places share an object."""
    if isinstance(value, list):
        return [copy(draft, item, shuffle) for item in value]
    if not isinstance(value, dict):
        return value
    keys = draft.random.sample(list(value), len(value)) if shuffle else value
    return {key: copy(draft, value[key], shuffle) for key in keys}


def maybe_damage(draft, template):
    places = [*_places(template.get("Globals", {}))]
    for resource in template["Resources"].values():
        if resource["Type"].startswith("AWS::Serverless::"):
            places += _places(resource.get("Properties", {}))
    if not places or not draft.chance(0.2):
        return
    container, key = draft.pick(*places)
    kind = draft.pick("intrinsic", "intrinsic", "intrinsic", "type", "type", "remove", "misspell")
    if kind == "intrinsic":
        value = container[key]
        choices = (ref("AWS::Region"), NO_VALUE, {"Fn::Sub": "${AWS::StackName}"}, {"Fn::If": ["Odd", value, NO_VALUE]})
        container[key] = copy(draft, draft.pick(*choices), shuffle=False)
        template.setdefault("Conditions", {})["Odd"] = {"Fn::Equals": ["a", "b"]}
    elif kind == "type":
        container[key] = draft.pick(None, 0, 7, 1.5, True, False, "", "text", [], ["item"], {}, {"key": "value"})
    elif kind == "remove" or isinstance(container, list):
        del container[key]
    else:
        container[key + "s"] = container.pop(key)


def _places(value):
    """Yields (container, key) for every node, except those inside an intrinsic."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "Ref" and not str(key).startswith("Fn::"):
                yield value, key
                yield from _places(value[key])
