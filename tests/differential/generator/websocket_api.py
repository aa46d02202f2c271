"""WebSocket APIs."""

from . import domain

ROUTE_KEYS = ("$disconnect", "$default", "join", "sendMessage", "PING", "v2")


def global_section(draft):
    return draft.some_of(0.3, Tags=draft.tags(), Domain=_domain(draft)) | draft.some_of(
        0.2,
        AccessLogSettings={"DestinationArn": draft.arn("logs"), "Format": draft.text()},
        ApiKeySelectionExpression=draft.spelled("$request.header.x-api-key"),
        DefaultRouteSettings={"ThrottlingBurstLimit": draft.number()},
        DisableExecuteApiEndpoint=draft.spelled(draft.flag()),
        DisableSchemaValidation=draft.flag(),
        FailOnWarnings=draft.flag(),
        IpAddressType=draft.spelled(draft.pick("ipv4", "dualstack")),
        PropagateTags=draft.flag(),
        RouteSettings={draft.pick(*ROUTE_KEYS): {"ThrottlingRateLimit": 0.5}},
        StageVariables={"level": draft.text()},
    )


def add_several(draft):
    for _ in draft.times(1, 2):
        properties = {"RouteSelectionExpression": draft.spelled("$request.body.action")}
        properties["Routes"] = {key: _route(draft) for key in draft.sample(ROUTE_KEYS, 1, 6)}
        if draft.chance(0.7):
            parameters = {"route.request.querystring.token": {"Required": draft.flag()}}
            properties["Routes"]["$connect"] = _route(draft) | draft.some_of(0.3, RequestParameters=parameters)
            properties |= draft.some_of(0.6, Auth=_auth(draft))
        stage = draft.spelled(draft.pick("prod", "default", "V2"))
        properties |= draft.some_of(0.4, StageName=stage, Name=draft.text(), Description=draft.text())
        name = draft.add("WebSocketApi", properties | global_section(draft), draft.inherit("WebSocketApi")[0])
        draft.references += [f"{name}.Stage", f"{name}.DomainName"]


def _domain(draft):
    return {key: value for key, value in domain.for_http_api(draft).items() if key != "MutualTlsAuthentication"}


def _route(draft):
    return {"FunctionArn": draft.arn("lambda")} | draft.some_of(
        0.2,
        ApiKeyRequired=draft.spelled(draft.flag()),
        IntegrationTimeout=draft.number(),
        ModelSelectionExpression="$request.body.kind",
        OperationName=draft.text(),
        RequestModels={"order": draft.text()},
        RouteResponseSelectionExpression="$default",
    )


def _auth(draft):
    if draft.chance(0.4):
        return {"AuthType": draft.known(draft.pick("NONE", "AWS_IAM", "aws_iam"))}
    return {"AuthType": "CUSTOM", "AuthArn": draft.arn("lambda")} | draft.some_of(
        0.4, InvokeRole=draft.arn("iam"), IdentitySource=["route.request.header.Authorization"], Name=draft.text()
    )
