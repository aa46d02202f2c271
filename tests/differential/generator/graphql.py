"""GraphQL APIs."""

AUTH_TYPES = ("API_KEY", "AWS_IAM", "AWS_LAMBDA", "OPENID_CONNECT", "AMAZON_COGNITO_USER_POOLS")


def add(draft):
    auth, *additional = [_auth(draft, kind) for kind in draft.sample(AUTH_TYPES, 1, 4)]
    properties = {"Auth": auth | ({"Additional": additional} if additional else {})}
    properties |= draft.pick({"SchemaInline": draft.words()}, {"SchemaUri": "s3://artifacts/schema"})
    properties |= _settings(draft)
    sources = {
        "DynamoDb": {draft.name("Store"): _table_source(draft) for _ in draft.times(0, 2)},
        "Lambda": {draft.name("Service"): _lambda_source(draft) for _ in draft.times(0, 2)},
    }
    source_names = [*sources["DynamoDb"], *sources["Lambda"], "NONE", "None", {"Fn::ImportValue": "Source"}]
    functions = {draft.name("Step"): _function(draft, source_names) for _ in draft.times(0, 4)}
    properties["DataSources"] = {kind: entries for kind, entries in sources.items() if entries}
    if functions:
        properties["Functions"] = functions
        properties["Resolvers"] = {
            kind: {draft.name("Field"): _resolver(draft, functions) for _ in draft.times(1, 2)}
            for kind in draft.sample(("Query", "Mutation", "Order"))
        }
    draft.add("GraphQLApi", properties)


def _settings(draft):
    logging = draft.some_of(
        0.5, FieldLogLevel="ERROR", ExcludeVerboseContent=draft.flag(), CloudWatchLogsRoleArn=draft.arn("iam")
    )
    cache = {"ApiCachingBehavior": "FULL_REQUEST_CACHING", "Type": "SMALL", "Ttl": draft.number()}
    key = draft.some_of(0.5, Description=draft.text(), ExpiresOn=1900000000, ApiKeyId=draft.text())
    return draft.some_of(
        0.3,
        Name=draft.text(),
        Tags=draft.tags(),
        XrayEnabled=draft.flag(),
        Logging=draft.pick(True, False, logging, logging),
        ApiKeys={draft.name("Key"): key},
        Cache=cache | draft.some_of(0.4, AtRestEncryptionEnabled=draft.flag(), TransitEncryptionEnabled=True),
        DomainName={"DomainName": draft.text(), "CertificateArn": draft.arn("acm")},
        Visibility="PRIVATE",
        OwnerContact=draft.text(),
        IntrospectionConfig="DISABLED",
        QueryDepthLimit=draft.number(0, 3),
        ResolverCountLimit=draft.number(),
    )


def _auth(draft, kind):
    authorizer = {"AuthorizerUri": draft.arn("lambda")} | draft.some_of(
        0.4, AuthorizerResultTtlInSeconds=draft.number()
    )
    pool = {"UserPoolId": draft.text()} | draft.some_of(0.5, AwsRegion="eu-west-1", DefaultAction="ALLOW")
    details = {
        "AWS_LAMBDA": {"LambdaAuthorizer": authorizer},
        "OPENID_CONNECT": {"OpenIDConnect": {"Issuer": draft.text()} | draft.some_of(0.4, ClientId="web", AuthTTL=60)},
        "AMAZON_COGNITO_USER_POOLS": {"UserPool": pool},
    }
    return {"Type": kind} | details.get(kind, {})


def _source_settings(draft):
    return draft.some_of(0.3, Name=draft.text(), Description=draft.text(), ServiceRoleArn=draft.arn("iam"))


def _table_source(draft):
    return (
        {"TableName": draft.text()}
        | _source_settings(draft)
        | draft.some_of(
            0.3,
            TableArn=draft.arn("dynamodb"),
            Permissions=draft.sample(("Read", "Write")),
            Region=draft.spelled("eu-west-1"),
            UseCallerCredentials=draft.flag(),
            Versioned=draft.flag(),
            DeltaSync={"BaseTableTTL": "60", "DeltaSyncTableName": draft.text(), "DeltaSyncTableTTL": "30"},
        )
    )


def _lambda_source(draft):
    return {"FunctionArn": draft.arn("lambda")} | _source_settings(draft)


def _code(draft):
    code = draft.pick({"InlineCode": draft.text()}, {"CodeUri": draft.spelled("s3://artifacts/step.js")})
    return code | {"Runtime": {"Name": "APPSYNC_JS", "Version": draft.spelled("1.0.0")}}


def _function(draft, source_names):
    if draft.chance(0.15):
        return {"Id": draft.text()}
    sync = {"ConflictDetection": "VERSION", "ConflictHandler": "AUTOMERGE"}
    return (
        {"DataSource": draft.pick(*source_names)}
        | _code(draft)
        | draft.some_of(0.25, Name=draft.words(), Description=draft.text(), MaxBatchSize=draft.number(0, 3), Sync=sync)
    )


def _resolver(draft, functions):
    caching = {"Ttl": draft.number()} | draft.some_of(0.5, CachingKeys=["$context.arguments.id"])
    return (
        {"Pipeline": draft.sample(functions)}
        | draft.pick({}, _code(draft))
        | draft.some_of(0.25, FieldName=draft.words(), Caching=caching, MaxBatchSize=draft.number(0, 3))
    )
