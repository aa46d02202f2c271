"""Functions, with their versions, aliases, URLs, destinations and deployment preferences."""

from . import policies, small_types
from .draft import NO_VALUE, get_att, ref

DEPLOYMENT_TYPES = ("AllAtOnce", "Canary10Percent5Minutes", "Linear10PercentEvery2Minutes", "OwnConfiguration")


def global_section(draft):
    section = draft.some_of(0.6, Runtime="python3.13", Handler="app.handler", CodeUri=draft.s3_location())
    section |= draft.some_of(
        0.25,
        Environment=_environment(draft),
        MemorySize=draft.number(128, 1024),
        Timeout=draft.number(),
        Tags=draft.tags(),
        PropagateTags=True,
        Tracing=draft.spelled("Active"),
        Description=draft.text(),
        Layers=[draft.arn("lambda", "layer:base:1")],
        EventInvokeConfig=_invoke_config(draft),
    )
    if draft.chance(0.3):
        section["AutoPublishAlias"] = _alias_name(draft)
        section |= draft.some_of(0.4, DeploymentPreference=_deployment(draft), AutoPublishAliasAllProperties=True)
    return section


def add_several(draft):
    for _ in draft.times(1, 3):
        add(draft, rich=True)


def add(draft, events=None, rich=False):
    """Adds a function and returns its name. One that is not `rich` has only what bears on its events."""
    ignored, inherited = draft.inherit("Function")
    properties = _code(draft, inherited) | draft.some_of(0.3, FunctionName=draft.text())
    if rich or draft.chance(0.15):
        properties |= _settings(draft) | policies.role_settings(draft) | _extras(draft, properties, events)
    if draft.chance(0.6 if rich else 0.2) or "DeploymentPreference" in inherited:
        properties |= _alias(draft, properties, rich)
    if events:
        properties["Events"] = events
    name = draft.add("Function", properties, ignored)
    if "AutoPublishAlias" in inherited | properties:
        draft.references += [f"{name}.Alias", f"{name}.Version"]
    if "EventInvokeConfig" in properties:
        draft.references += [f"{name}.DestinationQueue", f"{name}.DestinationTopic"]
    return name


def _code(draft, inherited):
    if not inherited.keys() & {"Runtime", "Handler", "Layers"} and draft.chance(0.12):
        image = {"PackageType": "Image", "ImageUri": draft.spelled("111122223333.dkr.ecr.us-east-1.amazonaws.com/a:1")}
        return image | draft.some_of(0.4, ImageConfig={"Command": ["app.handler"]})
    code = {"Runtime": draft.spelled("nodejs22.x"), "Handler": "index.handler", "CodeUri": draft.s3_location()}
    code = {key: value for key, value in code.items() if key not in inherited or draft.chance(0.3)}
    if draft.chance(0.2):
        code.pop("CodeUri", None)
        code["InlineCode"] = draft.text()
    return code


def _environment(draft):
    return {"Variables": {key: draft.text() for key in draft.sample(("LEVEL", "TABLE", "URL", "mode"))}}


def _settings(draft):
    return draft.some_of(
        0.35, Environment=_environment(draft), MemorySize=draft.number(128, 1024), Description=draft.text()
    ) | draft.some_of(
        0.12,
        Timeout=draft.number(),
        Tracing=draft.spelled(draft.pick("Active", "PassThrough", "Disabled")),
        DeadLetterQueue={"Type": draft.pick("SQS", "SNS"), "TargetArn": draft.arn("sqs")},
        KmsKeyArn=draft.arn("kms"),
        SourceKMSKeyArn=draft.arn("kms"),
        ReservedConcurrentExecutions=draft.number(0, 2),
        Architectures=[draft.spelled("arm64")],
        EphemeralStorage={"Size": draft.number(512, 2048)},
        FileSystemConfigs=[{"Arn": draft.arn("elasticfilesystem"), "LocalMountPath": "/mnt/data"}],
        CodeSigningConfigArn=draft.arn("lambda"),
        RuntimeManagementConfig={"UpdateRuntimeOn": "Auto"},
        LoggingConfig={"LogFormat": draft.spelled("JSON")},
        RecursiveLoop="Allow",
        DurableConfig={"ExecutionTimeout": draft.number()},
        AssumeRolePolicyDocument=policies.document(draft),
        Role=draft.pick(draft.arn("iam"), draft.either(draft.arn("iam")), draft.either(NO_VALUE)),
    )


def _extras(draft, code, events):
    extras = draft.some_of(0.3, EventInvokeConfig=_invoke_config(draft))
    if "ImageUri" not in code and draft.chance(0.35):
        extras["Layers"] = [ref(small_types.add_layer(draft)) for _ in draft.times(1, 2)]
    if not events and draft.chance(0.05):
        return extras | {"TenancyConfig": {"TenantIsolationMode": "PER_TENANT"}}
    if draft.chance(0.1):
        extras["CapacityProviderConfig"] = {"Arn": draft.arn("lambda")} | draft.some_of(
            0.5,
            PerExecutionEnvironmentMaxConcurrency=draft.number(),
            ExecutionEnvironmentMemoryGiBPerVCpu=draft.pick(2, 4.0, 2.5, draft.number()),
        )
        scaling = {"MinExecutionEnvironments": draft.number()}
        return extras | draft.some_of(0.5, FunctionScalingConfig=scaling, PublishToLatestPublished=draft.flag())
    return extras | draft.some_of(
        0.2,
        FunctionUrlConfig=draft.either(_url(draft)) if draft.chance(0.1) else _url(draft),
        SnapStart={"ApplyOn": draft.spelled(draft.pick("None", "PublishedVersions"))},
        VpcConfig={"SubnetIds": [draft.spelled("subnet-1")], "SecurityGroupIds": ["sg-1"]},
    )


def _url(draft):
    cors = draft.some_of(0.5, AllowOrigins=[draft.text()], AllowCredentials=draft.flag(), MaxAge=draft.number())
    return {"AuthType": draft.spelled(draft.pick("NONE", "AWS_IAM"))} | draft.some_of(
        0.4, Cors=cors, InvokeMode="RESPONSE_STREAM"
    )


def _invoke_config(draft):
    def destination():
        kind, arn = draft.pick("SQS", "SNS", "SQS", "SNS", "EventBridge", "Lambda", "S3Bucket"), draft.arn("sqs")
        if kind in ("SQS", "SNS"):
            return {"Type": kind} | draft.some_of(
                0.6, Destination=draft.pick(arn, *[draft.either(arn)] * 3, draft.either(NO_VALUE))
            )
        return {"Type": kind, "Destination": arn}

    config = {"DestinationConfig": draft.some_of(0.7, OnSuccess=destination(), OnFailure=destination())}
    return config | draft.some_of(0.4, MaximumRetryAttempts=draft.number(0, 2), MaximumEventAgeInSeconds=draft.number())


def _alias_name(draft):
    return draft.known(draft.pick("live", "Live", "blue-green", "v_2"))


def _alias(draft, properties, rich):
    alias = {"AutoPublishAlias": _alias_name(draft)}
    if not rich:
        return alias
    alias |= draft.some_of(0.4, DeploymentPreference=_deployment(draft), AutoPublishAliasAllProperties=draft.flag())
    if draft.chance(0.2):
        alias["AutoPublishCodeSha256"] = draft.known(draft.pick("0123456789abcdef", "abc"))
        alias |= draft.some_of(0.6, Description=draft.pick(draft.text(), ref("AWS::StackName")))
    alias |= draft.some_of(
        0.15,
        VersionDescription=draft.text(),
        VersionDeletionPolicy=draft.pick("Retain", "Delete"),
    )
    if not properties.keys() & {"CapacityProviderConfig", "TenancyConfig"}:
        alias |= draft.some_of(0.2, ProvisionedConcurrencyConfig={"ProvisionedConcurrentExecutions": draft.number()})
    return alias


def _deployment(draft):
    kind, alarms = draft.pick(*DEPLOYMENT_TYPES), [draft.text() for _ in draft.times(0, 2)]
    kind = draft.pick(kind, draft.spelled(kind), draft.mapped(kind), draft.either(kind, "AllAtOnce"), {"Fn::Sub": kind})
    return (
        {"Type": kind}
        | draft.some_of(0.5, PassthroughCondition=draft.pick(True, True, False, draft.mapped(True)))
        | draft.some_of(
            0.25,
            Enabled=draft.pick(True, False, draft.known("false"), draft.known("True"), draft.mapped(False)),
            Alarms=draft.pick(alarms, NO_VALUE, draft.either(alarms, [NO_VALUE])),
            Hooks=draft.some_of(0.6, PreTraffic=draft.text(), PostTraffic=get_att("Hook")),
            Role=draft.arn("iam"),
            TriggerConfigurations=[{"TriggerEvents": ["DeploymentFailure"], "TriggerTargetArn": draft.arn("sns")}],
        )
    )
