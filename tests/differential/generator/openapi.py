"""API definitions and models as users write them."""

from . import policies


def model(draft):
    fields = draft.sample(("id", "name", "größe", "items", "total", "createdAt", "note"), 1, 7)
    properties = {
        field: {"type": draft.pick("string", "number")}
        | draft.some_of(0.2, description=draft.text(), maximum=draft.pick(10, 1.0, 0.25, 1e20, 2**63), default=None)
        for field in fields
    }
    return {"type": "object", "properties": properties} | draft.some_of(0.4, required=fields[:1], title=draft.words())


def body(draft, routes, version, integrated=0.8):
    """A definition of these (path, method) routes. `version` is "2.0" or "3.x.y"."""
    paths = {}
    for path, method in routes:
        key = "x-amazon-apigateway-any-method" if method == "any" else method
        operation = _operation(draft, method, integrated)
        paths.setdefault(path, {})[key] = (
            draft.either(operation) if method != "options" and draft.chance(0.04) else operation
        )
    for item in paths.values():
        item |= draft.some_of(0.12, parameters=[{"name": "id", "in": "path"}]) | draft.some_of(
            0.01, summary=draft.words()
        )
    info = {"title": draft.text(), "version": draft.pick("1.0", 1, 1.5)}
    definition = {"swagger" if version == "2.0" else "openapi": version, "info": info, "paths": paths}
    schemes, schemas = {"own": {"type": "apiKey", "name": "X-Own", "in": "header"}}, {"Own": model(draft)}
    if version == "2.0":
        definition |= draft.some_of(0.25, securityDefinitions=schemes, definitions=schemas, schemes=["https"])
    else:
        components = draft.some_of(0.5, securitySchemes=schemes, schemas=schemas)
        definition |= draft.some_of(0.25, components=components, servers=[{"url": "https://example.com"}])
    extensions = {
        "tags": [{"name": draft.pick("team", "orders"), "description": draft.words()}],
        "x-amazon-apigateway-binary-media-types": ["image/gif"],
        "x-amazon-apigateway-policy": policies.document(draft),
        "x-amazon-apigateway-gateway-responses": {"THROTTLED": {"statusCode": 429}},
        "x-amazon-apigateway-cors": {"allowOrigins": ["https://example.com"], "maxAge": 5},
        "x-notes": [draft.words(), None, True, -0.5, {draft.words(): []}],
    }
    return definition | draft.some_of(0.12, **extensions)


def _operation(draft, method, integrated):
    response = {"description": draft.words()}
    if method == "options" or draft.chance(0.2):
        response["headers"] = {"Access-Control-Allow-Origin": {"type": "string"}}
    operation = {"responses": {"200": response}} | draft.some_of(
        0.2,
        summary=draft.text(),
        produces=["application/json"],
        consumes=["application/json"],
        parameters=[{"name": "page", "in": "query", "required": False}, {"name": "id", "in": "path"}],
        security=draft.pick([{"own": []}], [{"api_key": []}], []),
    )
    if draft.chance(integrated):
        uri = "arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Own.Arn}/invocations"
        proxy = {"type": "aws_proxy", "httpMethod": "POST", "uri": {"Fn::Sub": uri}}
        operation["x-amazon-apigateway-integration"] = draft.pick(proxy, {"type": "mock"})
    return operation
