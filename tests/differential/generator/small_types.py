"""Layers, simple tables, applications and capacity providers."""


def global_sections(draft):
    return {
        "SimpleTable": {"SSESpecification": {"SSEEnabled": draft.spelled(True)}},
        "LayerVersion": {"PublishLambdaVersion": draft.flag()},
        "CapacityProvider": draft.some_of(0.5, Tags=draft.tags(), PropagateTags=True, KmsKeyArn=draft.arn("kms")),
    }


def add_several(draft):
    for _ in draft.times(1, 4):
        draft.pick(add_layer, add_layer, _add_table, _add_application, _add_capacity_provider)(draft)


def add_layer(draft):
    properties = {"ContentUri": draft.s3_location()} | draft.some_of(
        0.35,
        LayerName=draft.text(),
        Description=draft.text(),
        LicenseInfo=draft.text(),
        RetentionPolicy=draft.known(draft.pick("Retain", "Delete", "retain", "DELETE")),
        CompatibleRuntimes=[draft.spelled("python3.13")],
        CompatibleArchitectures=draft.pick([draft.spelled("arm64"), "x86_64"], draft.either(["arm64"])),
        PublishLambdaVersion=draft.flag(),
    )
    return draft.add("LayerVersion", properties, draft.inherit("LayerVersion")[0])


def _add_table(draft):
    properties = draft.some_of(
        0.4,
        TableName=draft.text(),
        PrimaryKey={"Name": draft.words(), "Type": draft.pick("String", "Number", "Binary")},
        ProvisionedThroughput={"ReadCapacityUnits": draft.number(), "WriteCapacityUnits": 1},
        SSESpecification={"SSEType": "KMS"},
        PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": draft.flag()},
        Tags=draft.tags(),
    )
    draft.add("SimpleTable", properties, draft.inherit("SimpleTable")[0])


def _add_application(draft):
    published = {
        "ApplicationId": draft.known("arn:aws:serverlessrepo:us-east-1:111122223333:applications/billing"),
        "SemanticVersion": draft.pick(draft.known("1.2.3"), draft.mapped("2.0.0")),
    }
    properties = {"Location": draft.pick("https://artifacts.s3.amazonaws.com/billing.yaml", published)}
    properties |= draft.some_of(
        0.4,
        Parameters={"Currency": draft.text()},
        NotificationARNs=[draft.arn("sns")],
        TimeoutInMinutes=draft.number(),
        Tags=draft.tags(),
    )
    draft.add("Application", properties)


def _add_capacity_provider(draft):
    network = {"SubnetIds": [draft.spelled("subnet-1")]} | draft.some_of(0.7, SecurityGroupIds=[draft.spelled("sg-1")])
    instances = {draft.pick("AllowedTypes", "ExcludedTypes"): [draft.spelled("m7g.large")]}
    scaling = draft.some_of(
        0.6, MaxVCpuCount=draft.number(), AverageCPUUtilization=draft.pick(60, 72.5, draft.number())
    )
    properties = {"VpcConfig": network} | draft.some_of(
        0.4,
        CapacityProviderName=draft.text(),
        OperatorRole=draft.arn("iam"),
        Tags=draft.tags(),
        PropagateTags=draft.flag(),
        InstanceRequirements=instances | draft.some_of(0.5, Architectures=["arm64"]),
        ScalingConfig=scaling,
        KmsKeyArn=draft.arn("kms"),
    )
    draft.add("CapacityProvider", properties, draft.inherit("CapacityProvider")[0])
