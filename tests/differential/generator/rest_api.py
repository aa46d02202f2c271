"""REST APIs: implicit, with a generated body, with a body that the user wrote, or defined in S3."""

from . import domain, events, openapi, policies, rest_auth, routes, state_machine
from .draft import ref

RESPONSE_TYPES = ("DEFAULT_4XX", "DEFAULT_5XX", "UNAUTHORIZED", "ACCESS_DENIED", "THROTTLED", "EXPIRED_TOKEN")
PARAMETERS = ("header.Authorization", "header.X-Größe", "querystring.page", "querystring.filter.by", "path.id")


def global_section(draft):
    section = _stage_settings(draft) | _body_settings(draft)
    return section | draft.some_of(0.15, Domain=domain.for_rest_api(draft, may_be_private=False))


def add_with_routes(draft):
    api_events = []
    for _ in range(draft.pick(1, 1, 1, 2, 3)):
        api_events += draft.pick(_implicit, _implicit, _generated, _generated, _generated, _written, _written, _in_s3)(
            draft
        )
    if api_events and draft.chance(0.15):
        kind, properties = api_events.pop()
        own = {key: value for key, value in properties.items() if key in ("Path", "Method", "RestApiId", "Auth")}
        own |= draft.some_of(0.4, UnescapeMappingTemplate=draft.flag())
        state_machine.add(draft, events.named(draft, [(kind, own)]))
    routes.serve(draft, api_events)


def _new_routes(draft, api):
    return [routes.new_route(draft, api) for _ in range(draft.pick(0, 1, 2, 2, 3, 4, 6, 9, 14, 25))]


def _implicit(draft):
    chosen = _new_routes(draft, "ServerlessRestApi") or [routes.new_route(draft, "ServerlessRestApi")]
    draft.references += ["ServerlessRestApi.Stage", "ServerlessRestApi.Deployment"]
    return [_event(draft, route, None, draft.globals.get("Api", {})) for route in chosen]


def _generated(draft):
    name, effective = _add(draft, _editable(draft), *draft.inherit("Api"))
    return [_event(draft, route, name, effective) for route in _new_routes(draft, name)]


def _written(draft):
    chosen, merge = _new_routes(draft, draft.name()), draft.chance(0.45)
    written = [route for route in chosen if not merge or draft.chance(0.6)]
    properties = _editable(draft) | {"DefinitionBody": openapi.body(draft, written, draft.pick("2.0", "3.0.1"))}
    name, effective = _add(draft, properties | ({"MergeDefinitions": True} if merge else {}), *draft.inherit("Api"))
    api_events = [_event(draft, route, name, effective) for route in chosen]
    for route, (_, event) in zip(chosen, api_events, strict=True):
        if route in written and "Authorizer" in event.get("Auth", {}) and draft.chance(0.5):
            event["Auth"]["OverrideApiAuth"] = True
    return api_events


def _in_s3(draft):
    name, effective = _add(
        draft,
        {"DefinitionUri": draft.s3_location()}
        | draft.some_of(0.3, BinaryMediaTypes=["image~1png"], OpenApiVersion="3.0.1"),
        "*",
        {},
    )
    return [_event(draft, routes.new_route(draft, name), name, effective) for _ in draft.times(0, 2)]


def _add(draft, properties, ignored, inherited):
    """Returns the API's name, and enough of its properties after Globals to write valid events."""
    stage = draft.spelled(draft.pick("prod", "Prod", "v1", "prod-eu", "a_b"))
    properties |= {"StageName": stage} | _stage_settings(draft)
    properties |= draft.some_of(
        0.3, Domain=domain.for_rest_api(draft, may_be_private="Domain" not in inherited), Tags=draft.tags()
    )
    properties |= draft.some_of(
        0.08,
        Description=draft.text(),
        FailOnWarnings=draft.flag(),
        Mode="merge",
        ApiKeySourceType="AUTHORIZER",
        Policy=policies.document(draft),
    )
    name = draft.add("Api", properties, ignored)
    draft.references += [f"{name}.{part}" for part in ("Stage", "Deployment", "DomainName", "UsagePlan", "ApiKey")]
    return name, properties | {"Auth": inherited.get("Auth", {}) | properties.get("Auth", {})}


def _stage_settings(draft):
    private = {"Type": "PRIVATE", "VPCEndpointIds": [draft.spelled("vpce-1")]}
    settings = draft.some_of(0.03, AlwaysDeploy=draft.flag()) | draft.some_new(0.1, EndpointAccessMode="STRICT")
    return settings | draft.some_of(
        0.1,
        Name=draft.text(),
        CacheClusterEnabled=draft.spelled(draft.flag()),
        CacheClusterSize=draft.spelled("0.5"),
        Variables={draft.pick("level", "table"): draft.text()},
        EndpointConfiguration=draft.pick(draft.spelled("EDGE"), {"Type": "REGIONAL", "IpAddressType": "ipv4"}, private),
        MethodSettings=[{"HttpMethod": "*", "ResourcePath": "/*", "ThrottlingRateLimit": draft.number()}],
        MinimumCompressionSize=draft.number(0, 2),
        AccessLogSetting={"DestinationArn": draft.arn("logs"), "Format": draft.text()},
        CanarySetting={"PercentTraffic": 12.5},
        TracingEnabled=draft.flag(),
        PropagateTags=draft.flag(),
        SecurityPolicy="TLS_1_2",
    )


def _body_settings(draft):
    media = [draft.spelled(kind) for kind in draft.sample(("image~1png", "*~1*", "application/pdf", "image/gif"))]
    # Translator 1.108 gives a preflight to both /a and /a/, and 1.110 to one of them.
    cors_rate = 0 if draft.twin_paths and not draft.current else 0.55
    return (
        draft.some_of(0.5, Auth=rest_auth.for_api(draft))
        | draft.some_of(cors_rate, Cors=_cors(draft))
        | draft.some_of(0.3, OpenApiVersion=draft.pick("3.0.1", "3.0.1", "3.0", "2.0"))
        | draft.some_of(0.25, GatewayResponses=_gateway_responses(draft), BinaryMediaTypes=media)
    )


def _editable(draft):
    models = {name: openapi.model(draft) for name in draft.sample(("Order", "cart", "UserList", "Error"))}
    settings = _body_settings(draft) | draft.some_of(0.35, Models=models)
    return settings | draft.some_of(0.15, DisableExecuteApiEndpoint=draft.spelled(draft.flag()))


def _cors(draft):
    origin = draft.spelled("'https://example.com'")
    if draft.chance(0.3):
        return draft.pick(origin, "'*'")
    cors = draft.some_of(
        0.45,
        AllowMethods=draft.spelled("'GET,POST'"),
        AllowHeaders=draft.spelled("'Authorization'"),
        MaxAge=draft.pick("'600'", draft.number()),
    )
    if draft.chance(0.2):
        return cors
    return cors | {"AllowOrigin": origin} | draft.some_of(0.4, AllowCredentials=draft.flag())


def _gateway_responses(draft):
    def response():
        headers = {name: draft.text() for name in draft.sample(("Access-Control-Allow-Origin", "Retry-After", "X-É"))}
        return draft.some_of(
            0.6,
            StatusCode=draft.pick(401, "403"),
            ResponseTemplates={kind: draft.text() for kind in draft.sample(("application/json", "text/html"))},
            ResponseParameters={"Headers": headers}
            | draft.some_of(0.25, Paths={"p": "'1'"}, QueryStrings={"q": "'2'"}),
        )

    return {kind: response() for kind in draft.sample(RESPONSE_TYPES, 1, 6)}


def _event(draft, route, api, api_properties):
    properties = routes.event_properties(draft, route)
    if api:
        properties["RestApiId"] = ref(api) if draft.chance(0.9) else api
    settings = draft.some_of(0.5, Required=draft.flag(), Caching=draft.flag())
    names = [f"method.request.{name}" for name in draft.sample(PARAMETERS)]
    properties |= draft.some_of(0.35, Auth=rest_auth.for_event(draft, api_properties.get("Auth", {})))
    properties |= draft.some_of(
        0.15, RequestParameters=[draft.pick(name, {name: settings}) for name in names], TimeoutInMillis=draft.number()
    )
    properties |= draft.some_new(0.12, ResponseTransferMode=draft.spelled(draft.pick("RESPONSE_STREAM", "BUFFERED")))
    if "Models" in api_properties and draft.chance(0.5):
        properties["RequestModel"] = {"Model": draft.pick(*api_properties["Models"])} | draft.some_of(
            0.45, Required=draft.flag(), ValidateBody=draft.flag(), ValidateParameters=draft.flag()
        )
    return "Api", properties
