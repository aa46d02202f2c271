"""The Policies of functions and state machines, and other policy documents."""

from .draft import NO_VALUE

MANAGED = ("AmazonS3ReadOnlyAccess", "AWSLambdaBasicExecutionRole", "AmazonDynamoDBFullAccess", "AWSLambdaRole")
MANAGED += ("AWSXrayWriteOnlyAccess", "AWSLambdaVPCAccessExecutionRole", "NoSuchManagedPolicy")
TEMPLATES = {
    "AWSSecretsManagerGetSecretValuePolicy": ["SecretArn"],
    "AthenaQueryPolicy": ["WorkGroupName"],
    "CloudWatchPutMetricPolicy": [],
    "DynamoDBCrudPolicy": ["TableName"],
    "DynamoDBStreamReadPolicy": ["StreamName", "TableName"],
    "EFSWriteAccessPolicy": ["AccessPoint", "FileSystem"],
    "EventBridgePutEventsPolicy": ["EventBusName"],
    "KMSEncryptPolicy_v2": ["KeyId"],
    "LambdaInvokePolicy": ["FunctionName"],
    "S3CrudPolicy": ["BucketName"],
    "SESBulkTemplatedCrudPolicy_v2": ["IdentityName", "TemplateName"],
    "SNSPublishMessagePolicy": ["TopicName"],
    "SQSPollerPolicy": ["QueueName"],
    "SSMParameterReadPolicy": ["ParameterName"],
    "StepFunctionsExecutionPolicy": ["StateMachineName"],
    "VPCAccessPolicy": [],
}


def statement(draft):
    return {
        "Effect": draft.pick("Allow", "Deny"),
        "Action": draft.pick("execute-api:Invoke", ["s3:GetObject", "s3:PutObject"]),
        "Resource": draft.pick("*", [draft.arn("s3")]),
    } | draft.some_of(0.4, Principal="*", Sid=draft.text())


def document(draft):
    return {"Statement": [statement(draft) for _ in draft.times(1, 2)]} | draft.some_of(0.5, Version="2012-10-17")


def policies(draft):
    if draft.chance(0.2):
        return draft.pick(draft.pick(*MANAGED), [], _template(draft), document(draft))
    return [_entry(draft) for _ in draft.times(1, 5)]


def _template(draft):
    name = draft.pick(*TEMPLATES)
    return {name: {parameter: draft.text() for parameter in TEMPLATES[name]}}


def _entry(draft):
    kind = draft.pick(_template, document)
    inline = kind(draft)
    return draft.pick(
        inline,
        inline,
        draft.pick(*MANAGED),
        draft.spelled("arn:aws:iam::111122223333:policy/own"),
        draft.either(inline, draft.pick(NO_VALUE, kind(draft))),
        draft.either(draft.pick(*MANAGED)),
    )


def role_settings(draft):
    """What functions and state machines have in common."""
    return draft.some_of(0.35, Policies=policies(draft), Tags=draft.tags()) | draft.some_of(
        0.15,
        RolePath=draft.spelled("/shop/"),
        PermissionsBoundary=draft.arn("iam", "policy/boundary"),
        PropagateTags=draft.flag(),
    )
