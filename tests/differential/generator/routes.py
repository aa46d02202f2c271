"""Paths and methods, and the functions that serve them."""

from . import events, function

SEGMENTS = ("orders", "users", "carts", "v1", "admin", "a", "b", "search-all", "files.json", "café", "{id}", "{name}")
METHODS = ("get", "get", "post", "post", "put", "delete", "patch", "head", "options", "any")


def new_route(draft, api):
    """A (path, method) that is still free on this API. Paths recur, with and without a trailing slash."""
    taken = draft.routes.setdefault(api, [])
    while True:
        path = "/" + "/".join(draft.sample(SEGMENTS, 0, 3))
        if draft.chance(0.08):
            path = path.rstrip("/") + "/{proxy+}"
        if taken and draft.chance(0.4):
            path = draft.pick(*taken)[0]
        if draft.chance(0.2 if draft.twin_paths else 0.06):
            path = path.rstrip("/") + "/"
        if not draft.twin_paths:
            path = next((other for other, _ in taken if other.rstrip("/") == path.rstrip("/")), path)
        route = (path, draft.pick(*METHODS))
        if route not in taken:
            taken.append(route)
            return route


def event_properties(draft, route):
    path, method = route
    return {"Path": path, "Method": draft.pick(method, method, method.upper(), method.title())}


def serve(draft, api_events):
    """Spreads (type, properties) pairs over new functions, some of which get another kind of event too."""
    draft.random.shuffle(api_events)
    while api_events:
        count = draft.pick(1, 2, 3, 5, 8)
        own, api_events = api_events[:count], api_events[count:]
        if draft.chance(0.1):
            own.append(draft.pick(*events.SOURCES)(draft))
        function.add(draft, events.named(draft, own))
