"""Auth of REST APIs and of their events."""

from . import policies

# A name always stands for one kind of authorizer, so that Globals and an API merge into a valid one.
AUTHORIZERS = {"Users": "cognito", "Staff": "cognito", "Token": "token", "Legacy": "token", "Request": "request"}


def for_api(draft):
    auth = {}
    names = draft.sample(AUTHORIZERS, 0, 4)
    if names:
        auth["Authorizers"] = {name: _authorizer(draft, AUTHORIZERS[name]) for name in names}
    if draft.chance(0.6):
        auth["DefaultAuthorizer"] = draft.pick(*names, *names, "AWS_IAM")
    return (
        auth
        | draft.some_of(
            0.3, ApiKeyRequired=draft.flag(), ResourcePolicy=_resource_policy(draft), UsagePlan=_plan(draft)
        )
        | draft.some_of(
            0.2,
            AddDefaultAuthorizerToCorsPreflight=draft.flag(),
            AddApiKeyRequiredToCorsPreflight=draft.flag(),
            InvokeRole=_invoke_role(draft),
        )
    )


def for_event(draft, api_auth):
    choices = [*api_auth.get("Authorizers", {})] * 2
    if choices:
        choices.append("AWS_IAM")
    if "DefaultAuthorizer" in api_auth:
        choices.append("NONE")
    auth = draft.some_of(0.7, Authorizer=draft.pick(*choices)) if choices else {}
    if auth:
        auth |= draft.some_of(0.25, AuthorizationScopes=_scopes(draft), InvokeRole=_invoke_role(draft))
    key_required = draft.flag() or not api_auth.get("ApiKeyRequired")
    return (
        auth
        | draft.some_of(0.3, ApiKeyRequired=key_required)
        | draft.some_of(0.15, ResourcePolicy=_resource_policy(draft))
    )


def _invoke_role(draft):
    return draft.pick("NONE", "CALLER_CREDENTIALS", None, draft.arn("iam"))


def _scopes(draft):
    return [draft.spelled(scope) for scope in draft.sample(("orders.read", "orders.write", "email"), 0, 2)]


def _authorizer(draft, kind):
    identity = draft.some_of(
        0.35, Header=draft.spelled("X-Token"), ValidationExpression=draft.text(), ReauthorizeEvery=draft.number(0, 3)
    )
    if kind == "cognito":
        pools = draft.pick(draft.arn("cognito-idp"), [draft.arn("cognito-idp"), draft.arn("cognito-idp")])
        return {"UserPoolArn": pools} | draft.some_of(0.4, Identity=identity, AuthorizationScopes=_scopes(draft))
    authorizer = {"FunctionArn": draft.arn("lambda")} | draft.some_of(
        0.25, FunctionInvokeRole=draft.pick("NONE", draft.arn("iam")), DisableFunctionDefaultPermissions=draft.flag()
    )
    if kind == "token":
        return authorizer | draft.some_of(0.5, Identity=identity, FunctionPayloadType="TOKEN")
    for source in draft.sample(("Headers", "QueryStrings", "StageVariables", "Context")):
        identity[source] = [draft.known(name) for name in draft.sample(("tenant", "Key", "größe"), 1, 2)]
    identity = {"ReauthorizeEvery": 0} if draft.chance(0.1) else identity
    return authorizer | {"FunctionPayloadType": "REQUEST", "Identity": identity}


def _resource_policy(draft):
    statement = policies.statement(draft)
    policy = draft.some_of(0.4, CustomStatements=draft.pick(statement, [statement], [draft.either(statement)]))
    for side in ("Whitelist", "Blacklist"):
        lists = {
            f"AwsAccount{side}": draft.pick([draft.spelled("111122223333")], []),
            f"IpRange{side}": draft.pick([draft.spelled("192.0.2.0/24"), "198.51.100.7"], draft.spelled("192.0.2.1")),
            f"SourceVpc{side}": draft.sample(("vpc-1a", "vpce-2b", "vpc-3c")),
            f"IntrinsicVpc{side}": [draft.spelled("vpc-4d")],
            f"IntrinsicVpce{side}": [draft.spelled("vpce-5e")],
        }
        policy |= draft.some_of(0.2, **lists)
    return policy


def _plan(draft):
    return {"CreateUsagePlan": draft.known(draft.pick("PER_API", "SHARED", "SHARED", "NONE"))} | draft.some_of(
        0.3,
        UsagePlanName=draft.text(),
        Description=draft.text(),
        Quota={"Limit": draft.number(), "Period": "DAY"},
        Throttle={"RateLimit": 2.5, "BurstLimit": draft.number()},
        Tags=[{"Key": "plan", "Value": draft.text()}],
    )
