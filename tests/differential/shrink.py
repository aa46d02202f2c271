"""Reduces a template to a small one that still shows a fault."""

import copy


def shrink(template, still_fails):
    """Removes map entries and list items, outermost first, for as long as `still_fails(template)` holds."""
    template = copy.deepcopy(template)
    while _remove_what_can_go(template, still_fails):
        pass
    return template


def _remove_what_can_go(template, still_fails):
    removed = False
    containers = [template]
    for container in containers:
        for key in reversed(list(container) if isinstance(container, dict) else range(len(container))):
            if _is_needed(container, key):
                continue
            before = container.copy()
            del container[key]
            if still_fails(template):
                removed = True
            else:
                _restore(container, before)
        children = container.values() if isinstance(container, dict) else container
        containers += [child for child in children if isinstance(child, dict | list) and not _is_intrinsic(child)]
    return removed


def _is_needed(container, key):
    return isinstance(container, dict) and key in ("Transform", "Resources")


def _is_intrinsic(value):
    return isinstance(value, dict) and any(key == "Ref" or key.startswith("Fn::") for key in value)


def _restore(container, before):
    # Key order can be the very cause of the fault, so an entry must return to its place.
    container.clear()
    if isinstance(container, dict):
        container.update(before)
    else:
        container.extend(before)
