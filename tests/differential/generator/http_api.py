"""HTTP APIs: implicit, with a generated body, with a body that the user wrote, or defined in S3."""

from . import domain, openapi, routes
from .draft import ref


def global_section(draft):
    return _stage_settings(draft) | _body_settings(draft)


def add_with_routes(draft):
    api_events = []
    for _ in range(draft.pick(1, 1, 2)):
        api_events += draft.pick(_implicit, _implicit, _generated, _generated, _generated, _written, _in_s3)(draft)
    if draft.chance(0.1):
        api_events += _on_rest_api(draft)
    routes.serve(draft, api_events)


def _new_routes(draft, api):
    return [routes.new_route(draft, api) for _ in range(draft.pick(1, 2, 3, 5, 9))]


def _with_default_route(draft, api, auth):
    name = api or "ServerlessHttpApi"
    chosen = _new_routes(draft, name)
    if draft.chance(0.3) and f"{name} default" not in draft.routes:
        draft.routes[f"{name} default"] = []
        chosen.append(draft.pick(None, None, None, ("$default", "any"), ("/$default", "any")))
    return [_event(draft, route, api, auth) for route in chosen]


def _implicit(draft):
    draft.references.append("ServerlessHttpApi.Stage")
    return _with_default_route(draft, None, draft.globals.get("HttpApi", {}).get("Auth", {}))


def _generated(draft):
    properties = _editable(draft) | draft.some_of(0.25, Name=draft.text())
    return _with_default_route(draft, *_add(draft, properties, *draft.inherit("HttpApi")))


def _written(draft):
    chosen = _new_routes(draft, draft.name())
    body = openapi.body(draft, draft.sample(chosen, 0, 5), "3.0.1", integrated=0.5)
    name, auth = _add(draft, _editable(draft) | {"DefinitionBody": body}, *draft.inherit("HttpApi"))
    return [_event(draft, route, name, auth) for route in chosen]


def _on_rest_api(draft):
    """A mistake that AWS accepts, and hashes."""
    chosen = _new_routes(draft, draft.name())
    auth = {"DefaultAuthorizer": "Users", "Authorizers": {"Users": {"UserPoolArn": draft.arn("cognito-idp")}}}
    body = openapi.body(draft, draft.sample(chosen, 0, 5), "3.0.1", integrated=0.5)
    name = draft.add("Api", {"StageName": "prod", "DefinitionBody": body, "Auth": auth}, "*")
    api_events = [_event(draft, route, name, auth) for route in [*chosen, *draft.sample([None], 0, 1)]]
    for _, properties in api_events:
        properties.pop("RouteSettings", None)
    return api_events


def _in_s3(draft):
    name, auth = _add(draft, {"DefinitionUri": draft.s3_location()}, "*", {})
    return [_event(draft, routes.new_route(draft, name), name, auth) for _ in draft.times(0, 2)]


def _add(draft, properties, ignored, inherited):
    """Returns the API's name, and enough of its Auth after Globals to write valid events."""
    stage = draft.spelled(draft.pick("prod", "$default", "prod-eu"))
    properties |= _stage_settings(draft) | draft.some_of(0.5, StageName=stage)
    name = draft.add("HttpApi", properties, ignored)
    draft.references += [f"{name}.Stage", f"{name}.DomainName"]
    return name, inherited.get("Auth", {}) | properties.get("Auth", {})


def _stage_settings(draft):
    return draft.some_of(0.25, Domain=domain.for_http_api(draft)) | draft.some_of(
        0.18,
        AccessLogSettings={"DestinationArn": draft.arn("logs"), "Format": draft.text()},
        StageVariables={draft.pick("level", "table"): draft.text()},
        DefaultRouteSettings={"ThrottlingBurstLimit": draft.number()},
        RouteSettings={draft.pick("GET /", "$default"): {"ThrottlingRateLimit": 0.5}},
        FailOnWarnings=draft.flag(),
        PropagateTags=draft.flag(),
    )


def _body_settings(draft):
    cors = {"AllowOrigins": [draft.spelled("https://example.com")]} | draft.some_of(
        0.4,
        AllowMethods=["GET", draft.spelled("POST")],
        AllowHeaders=[draft.text()],
        ExposeHeaders=["ETag"],
        MaxAge=draft.number(0, 5),
        AllowCredentials=draft.flag(),
    )
    conditional = draft.either({"AllowOrigins": ["*"], "MaxAge": 5})
    cors = draft.pick(cors, cors, cors, True, conditional)
    return draft.some_of(0.5, Auth=_auth(draft)) | draft.some_of(0.35, CorsConfiguration=cors, Tags=draft.tags())


def _editable(draft):
    return _body_settings(draft) | draft.some_of(
        0.2, Description=draft.text(), DisableExecuteApiEndpoint=draft.spelled(draft.flag())
    )


def _auth(draft):
    kinds = {"Jwt": _jwt_authorizer, "Partners": _jwt_authorizer, "Custom": _lambda_authorizer}
    authorizers = {name: kinds[name](draft) for name in draft.sample(kinds)}
    auth = {"Authorizers": authorizers} | draft.some_of(0.35, EnableIamAuthorizer=True)
    if draft.chance(0.1):
        auth = {"EnableIamAuthorizer": True}
    return auth | draft.some_of(0.55, DefaultAuthorizer=draft.pick(*_authorizer_names(auth)))


def _authorizer_names(auth):
    return [*auth.get("Authorizers", {}), *(["AWS_IAM"] if auth.get("EnableIamAuthorizer") else [])]


def _jwt_authorizer(draft):
    configuration = {draft.pick("issuer", "Issuer"): draft.text(), "audience": [draft.text()]}
    authorizer = {"JwtConfiguration": configuration, "IdentitySource": "$request.header.Authorization"}
    return authorizer | draft.some_of(0.5, AuthorizationScopes=[draft.spelled("orders.read")])


def _lambda_authorizer(draft):
    identity = draft.some_of(
        0.4, Headers=["X-Token"], QueryStrings=["key", "é"], StageVariables=["s"], Context=["c"], ReauthorizeEvery=0
    )
    return {
        "FunctionArn": draft.arn("lambda"),
        "AuthorizerPayloadFormatVersion": draft.pick(2.0, "1.0"),
    } | draft.some_of(
        0.45,
        Identity=identity,
        FunctionInvokeRole=draft.pick("NONE", draft.arn("iam")),
        EnableSimpleResponses=draft.flag(),
        EnableFunctionDefaultPermissions=draft.flag(),
    )


def _event(draft, route, api, auth):
    properties = routes.event_properties(draft, route) if route else {}
    if api:
        properties["ApiId"] = ref(api)
    names = _authorizer_names(auth) + (["NONE"] if "DefaultAuthorizer" in auth else [])
    if names and draft.chance(0.4):
        properties["Auth"] = {"Authorizer": draft.pick(*names)} | draft.some_of(0.3, AuthorizationScopes=["email"])
    elif "DefaultAuthorizer" in auth and draft.chance(0.2):
        properties["Auth"] = {"AuthorizationScopes": ["email"]}
    return "HttpApi", properties | draft.some_of(
        0.18,
        TimeoutInMillis=draft.number(),
        PayloadFormatVersion=draft.spelled("1.0"),
        RouteSettings={"ThrottlingBurstLimit": draft.number()},
    )
