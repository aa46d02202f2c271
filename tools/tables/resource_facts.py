"""What CloudFormation's resource schemas leave out or get wrong. Type names are without "AWS::"."""

# A key is "space: required parts / optional parts"; a star marks the part that is a name of the author's choice.
# Types with the same space list their parts in the same order. An empty text says that nothing is unique.
UNIQUE_KEYS = {
    "ApiGateway::Account": "",
    "ApiGateway::ApiKey": "Value",
    "ApiGateway::Authorizer": "RestApiId *Name",
    "ApiGateway::BasePathMapping": "base path: DomainName / BasePath",
    "ApiGateway::BasePathMappingV2": "DomainNameArn / BasePath",
    "ApiGateway::DocumentationPart": "RestApiId Location",
    "ApiGateway::DomainName": "API domain: *DomainName",
    "ApiGateway::DomainNameAccessAssociation": "DomainNameArn AccessAssociationSource",
    "ApiGateway::DomainNameV2": "*DomainName",
    "ApiGateway::GatewayResponse": "RestApiId ResponseType",
    "ApiGateway::Resource": "RestApiId ParentId PathPart",
    "ApiGateway::UsagePlanKey": "UsagePlanId KeyId",
    "ApiGatewayV2::ApiGatewayManagedOverrides": "ApiId",
    "ApiGatewayV2::ApiMapping": "base path: DomainName / ApiMappingKey",
    "ApiGatewayV2::Authorizer": "ApiId *Name",
    "ApiGatewayV2::DomainName": "API domain: *DomainName",
    "ApiGatewayV2::IntegrationResponse": "ApiId IntegrationId IntegrationResponseKey",
    "ApiGatewayV2::Model": "ApiId *Name",
    "ApiGatewayV2::Route": "ApiId RouteKey",
    "ApiGatewayV2::RouteResponse": "ApiId RouteId RouteResponseKey",
    "ApiGatewayV2::RoutingRule": "DomainNameArn Priority",
    "ApiGatewayV2::Stage": "ApiId *StageName",
    "AppConfig::DeploymentStrategy": "",
    "AppSync::ApiCache": "ApiId",
    "AppSync::DomainNameApiAssociation": "DomainName",
    "AppSync::GraphQLSchema": "ApiId",
    "AppSync::Resolver": "ApiId TypeName FieldName",
    "AppSync::SourceApiAssociation": "SourceApiIdentifier MergedApiIdentifier",
    "ApplicationAutoScaling::ScalingPolicy": "*PolicyName / ScalingTargetId ResourceId ScalableDimension",
    "Athena::NamedQuery": "",
    "AutoScaling::ScalingPolicy": "",
    "CloudFront::CachePolicy": "*CachePolicyConfig.Name",
    "CloudFront::KeyGroup": "*KeyGroupConfig.Name",
    "CloudFront::OriginAccessControl": "*OriginAccessControlConfig.Name",
    "CloudFront::OriginRequestPolicy": "*OriginRequestPolicyConfig.Name",
    "CloudFront::PublicKey": "*PublicKeyConfig.Name",
    "CloudFront::ResponseHeadersPolicy": "*ResponseHeadersPolicyConfig.Name",
    "CodeBuild::SourceCredential": "ServerType",
    "CodeCommit::Repository": "*RepositoryName",
    "Cognito::IdentityPoolRoleAttachment": "IdentityPoolId",
    "Cognito::LogDeliveryConfiguration": "UserPoolId",
    "Cognito::ManagedLoginBranding": "UserPoolId ClientId",
    "Cognito::UserPoolDomain": "*Domain",
    "Config::ConfigRule": "*ConfigRuleName",
    "DynamoDB::GlobalTable": "table: *TableName",
    "DynamoDB::Table": "table: *TableName",
    "EC2::NetworkAclEntry": "NetworkAclId RuleNumber / Egress",
    "EC2::Route": "RouteTableId / DestinationCidrBlock DestinationIpv6CidrBlock DestinationPrefixListId",
    "EC2::SecurityGroup": "*GroupName / VpcId",
    "EC2::SecurityGroupEgress": "GroupId IpProtocol / FromPort ToPort CidrIp CidrIpv6 DestinationSecurityGroupId"
    " DestinationPrefixListId",
    "EC2::SecurityGroupIngress": "IpProtocol / GroupId GroupName FromPort ToPort CidrIp CidrIpv6 SourceSecurityGroupId"
    " SourceSecurityGroupName SourcePrefixListId",
    "EC2::Subnet": "VpcId CidrBlock",
    "EC2::SubnetNetworkAclAssociation": "SubnetId",
    "EC2::SubnetRouteTableAssociation": "SubnetId",
    "EC2::VPCGatewayAttachment": "VpcId / InternetGatewayId VpnGatewayId",
    "ECS::Service": "*ServiceName / Cluster",
    "EFS::MountTarget": "FileSystemId SubnetId",
    "EMR::Cluster": "",
    "EMR::InstanceFleetConfig": "",
    "EMR::InstanceGroupConfig": "",
    "EMR::Step": "",
    "ElastiCache::CacheCluster": "*ClusterName",
    "ElasticLoadBalancingV2::Listener": "LoadBalancerArn Port",
    "ElasticLoadBalancingV2::ListenerRule": "ListenerArn Priority",
    "Elasticsearch::Domain": "search domain: *DomainName",
    "Events::EventBusPolicy": "*StatementId / EventBusName",
    "Events::Rule": "*Name / EventBusName",
    "GameLift::Fleet": "",
    "GlobalAccelerator::EndpointGroup": "ListenerArn EndpointGroupRegion",
    "GlobalAccelerator::Listener": "AcceleratorArn PortRanges",
    "Glue::Connection": "*ConnectionInput.Name / CatalogId",
    "Glue::Database": "*DatabaseInput.Name / CatalogId",
    "Glue::Table": "DatabaseName *TableInput.Name / CatalogId",
    "IAM::OIDCProvider": "Url",
    "IAM::Policy": "*PolicyName / Roles Users Groups",
    "IAM::ServiceLinkedRole": "AWSServiceName / CustomSuffix",
    "Lambda::Alias": "FunctionName *Name",
    "Lambda::EventSourceMapping": "FunctionName / EventSourceArn SelfManagedEventSource Topics Queues"
    " DocumentDBEventSourceConfig.DatabaseName DocumentDBEventSourceConfig.CollectionName",
    "Lambda::LayerVersion": "",
    "Lambda::Url": "TargetFunctionArn / Qualifier",
    "OpenSearchService::Domain": "search domain: *DomainName",
    "Route53::HostedZone": "",
    "Route53::RecordSet": "DNS record: Name Type / HostedZoneId HostedZoneName SetIdentifier",
    "Route53Resolver::ResolverRule": "",
    "Route53Resolver::ResolverRuleAssociation": "ResolverRuleId VPCId",
    "SES::ReceiptRule": "RuleSetName *Rule.Name",
    "SES::ReceiptRuleSet": "*RuleSetName",
    "SES::Template": "*Template.TemplateName",
    "SNS::Subscription": "TopicArn Protocol Endpoint",
    "Scheduler::Schedule": "*Name / GroupName",
    "SecretsManager::ResourcePolicy": "SecretId",
    "SecretsManager::RotationSchedule": "SecretId",
    "SecretsManager::SecretTargetAttachment": "SecretId",
    "ServiceDiscovery::PrivateDnsNamespace": "*Name / Vpc",
    "ServiceDiscovery::Service": "*Name / NamespaceId DnsConfig.NamespaceId",
    "WAFv2::WebACLAssociation": "ResourceArn",
}

# A Ref gives the primary identifier, except here. An empty text: no property gives it.
REF_PROPERTIES = {
    "ApiGateway::Model": "Name",
    "ApiGateway::Stage": "StageName",
    "ApiGatewayV2::Stage": "StageName",
    "Batch::JobDefinition": "",
    "CodeBuild::Project": "Name",
    "CodeDeploy::DeploymentGroup": "DeploymentGroupName",
    "Cognito::UserPoolDomain": "Domain",
    "Cognito::UserPoolGroup": "GroupName",
    "Cognito::UserPoolIdentityProvider": "ProviderName",
    "Cognito::UserPoolResourceServer": "Identifier",
    "Logs::LogStream": "LogStreamName",
    "Route53::RecordSet": "Name",
    "S3::BucketPolicy": "",
}

# Documented in the services' references, but missing from their schemas.
MORE_CREATE_ONLY = {
    "Glue::Database": "DatabaseInput.Name",
    "Glue::Table": "TableInput.Name",
}
MORE_UNORDERED = {
    "DynamoDB::Table": "AttributeDefinitions GlobalSecondaryIndexes LocalSecondaryIndexes NonKeyAttributes",
    "GlobalAccelerator::EndpointGroup": "EndpointConfigurations PortOverrides",
    "Lambda::Function": "SecurityGroupIds SubnetIds",
    "Route53::RecordSetGroup": "RecordSets ResourceRecords",
}
# The schemas call these unordered, but the first item has a meaning of its own or they run in turn.
ORDERED = {"KeySchema", "Layers", "Command", "EntryPoint", "Functions", "CacheBehaviors", "Stages"}
MORE_DEFAULTS = {
    "ApiGateway::RestApi": {"ApiKeySourceType": "HEADER", "DisableExecuteApiEndpoint": "false"},
    "AppSync::GraphQLApi": {"Visibility": "GLOBAL"},
    "DynamoDB::Table": {"BillingMode": "PROVISIONED", "TableClass": "STANDARD"},
    "ECS::Service": {"Cluster": "default", "SchedulingStrategy": "REPLICA"},
    "Events::EventBusPolicy": {"EventBusName": "default"},
    "Events::Rule": {"EventBusName": "default", "State": "ENABLED"},
    "Lambda::Function": {
        "Architectures.*": "x86_64",
        "Description": "",
        "EphemeralStorage.Size": "512",
        "LoggingConfig.LogFormat": "Text",
        "MemorySize": "128",
        "PackageType": "Zip",
        "RuntimeManagementConfig.UpdateRuntimeOn": "Auto",
        "SnapStart.ApplyOn": "None",
        "Timeout": "3",
        "TracingConfig.Mode": "PassThrough",
        "VpcConfig.Ipv6AllowedForDualStack": "false",
    },
    "SQS::Queue": {"DelaySeconds": "0", "MessageRetentionPeriod": "345600", "VisibilityTimeout": "30"},
    "Scheduler::Schedule": {"GroupName": "default"},
    "StepFunctions::StateMachine": {"StateMachineType": "STANDARD"},
}

MORE_STATEFUL = """
AmazonMQ::Broker Cassandra::Keyspace Cassandra::Table CloudFront::KeyValueStore CodeArtifact::Repository
CodeCommit::Repository Cognito::IdentityPool DSQL::Cluster DocDBElastic::Cluster ECR::PublicRepository ECR::Repository
ElastiCache::ServerlessCache Events::Archive KMS::ReplicaKey Kendra::Index KinesisVideo::Stream MSK::Cluster
MSK::ServerlessCluster MemoryDB::Cluster NeptuneGraph::Graph OpenSearchServerless::Collection
RedshiftServerless::Namespace Route53::HostedZone S3Express::DirectoryBucket S3Tables::Table S3Tables::TableBucket
S3Vectors::Index S3Vectors::VectorBucket Timestream::Database Timestream::InfluxDBInstance Timestream::Table
"""
# Their data belongs to the cluster.
STATELESS = "DocDB::DBInstance Neptune::DBInstance"
SNAPSHOTS = """
DocDB::DBCluster EC2::Volume ElastiCache::CacheCluster ElastiCache::ReplicationGroup Neptune::DBCluster RDS::DBCluster
RDS::DBInstance Redshift::Cluster
"""

# From here on, "Service::A,B" stands for Service::A and Service::B.
IMPORTABLE = """
ApiGateway::ApiKey,BasePathMapping,BasePathMappingV2,Deployment,DomainName,DomainNameAccessAssociation,DomainNameV2
ApiGateway::RestApi,Stage,UsagePlan,UsagePlanKey ApiGatewayV2::Api,ApiMapping,Authorizer,DomainName,Integration,Route
AppSync::DataSource,DomainName,DomainNameApiAssociation,FunctionConfiguration,GraphQLApi,Resolver CloudFormation::Stack
CloudWatch::Alarm CodeDeploy::Application,DeploymentGroup Cognito::UserPool DynamoDB::GlobalTable,Table ECR::Repository
ECS::Cluster,Service Events::Rule GlobalAccelerator::EndpointGroup IAM::ManagedPolicy,Role IoT::TopicRule KMS::Alias,Key
Kinesis::Stream Lambda::Alias,CapacityProvider,EventInvokeConfig,EventSourceMapping,Function,LayerVersion,Permission
Lambda::Url,Version Logs::LogGroup,SubscriptionFilter RDS::DBCluster,DBInstance S3::Bucket SNS::Subscription,Topic
SQS::Queue SSM::Parameter Scheduler::Schedule StepFunctions::StateMachine,StateMachineAlias,StateMachineVersion
ApiGateway::Authorizer,Model,VpcLink ApiGatewayV2::VpcLink CloudFront::Distribution,Function,OriginAccessControl
CloudWatch::CompositeAlarm Cognito::IdentityPool,UserPoolClient,UserPoolGroup EC2::SecurityGroup,Subnet,VPC
EFS::AccessPoint,FileSystem ElasticLoadBalancingV2::Listener,LoadBalancer,TargetGroup
"""
NOT_IMPORTABLE = """
ApiGatewayV2::Stage AppSync::ApiCache,ApiKey,GraphQLSchema
CloudFormation::CustomResource,WaitCondition,WaitConditionHandle IAM::Policy Route53::RecordSet,RecordSetGroup
SNS::TopicPolicy SQS::QueuePolicy
"""
# Those that AWS's guide lists, then those without an update handler. The other importable types can be refactored.
NOT_REFACTORABLE = """
ACMPCA::Certificate,CertificateAuthority,CertificateAuthorityActivation ApiGateway::BasePathMapping,Method
AppConfig::ConfigurationProfile,Deployment,Environment,Extension,ExtensionAssociation
AppStream::DirectoryConfig,StackFleetAssociation,StackUserAssociation,User BackupGateway::Hypervisor
CertificateManager::Certificate CloudFormation::CustomResource,Macro,WaitCondition,WaitConditionHandle
CodeDeploy::DeploymentGroup CodePipeline::CustomActionType
Cognito::UserPoolRiskConfigurationAttachment,UserPoolUICustomizationAttachment,UserPoolUserToGroupAttachment
Config::ConfigRule,ConfigurationRecorder,DeliveryChannel DataBrew::Dataset,Job,Project,Recipe,Ruleset,Schedule
DataZone::DataSource,Environment,EnvironmentBlueprintConfiguration,EnvironmentProfile,Project,SubscriptionTarget
DirectoryService::MicrosoftAD DynamoDB::GlobalTable
EC2::LaunchTemplate,NetworkInterfacePermission,SpotFleet,VPCDHCPOptionsAssociation,VolumeAttachment
EMR::Cluster,InstanceFleetConfig,InstanceGroupConfig
ElastiCache::CacheCluster,ReplicationGroup,SecurityGroup,SecurityGroupIngress ElasticBeanstalk::ConfigurationTemplate
ElasticLoadBalancing::LoadBalancer ElasticLoadBalancingV2::ListenerCertificate Elasticsearch::Domain
FIS::ExperimentTemplate Glue::Schema GuardDuty::IPSet,PublishingDestination,ThreatIntelSet
IAM::AccessKey,UserToGroupAddition ImageBuilder::Component IoT::PolicyPrincipalAttachment,ThingPrincipalAttachment
IoTFleetWise::Campaign IoTWireless::WirelessDeviceImportTask Lambda::EventInvokeConfig Lex::BotVersion M2::Application
MSK::Configuration,ServerlessCluster MediaTailor::Channel NeptuneGraph::PrivateGraphEndpoint
Omics::AnnotationStore,ReferenceStore,SequenceStore OpenSearchServerless::Collection
OpsWorks::App,ElasticLoadBalancerAttachment,Instance,Layer,Stack,UserProfile,Volume
PCAConnectorAD::Connector,DirectoryRegistration,Template,TemplateGroupAccessControlEntry Panorama::PackageVersion
QuickSight::Theme RDS::DBSecurityGroup,DBSecurityGroupIngress Redshift::ClusterSecurityGroup,ClusterSecurityGroupIngress
RefactorSpaces::Environment,Route,Service RoboMaker::RobotApplication,SimulationApplication
Route53::RecordSet,RecordSetGroup SDB::Domain SageMaker::InferenceComponent
ServiceCatalog::PortfolioPrincipalAssociation,PortfolioProductAssociation,PortfolioShare,TagOptionAssociation
ServiceCatalogAppRegistry::AttributeGroupAssociation,ResourceAssociation StepFunctions::StateMachineVersion
Synthetics::Canary VoiceID::Domain
WAF::ByteMatchSet,IPSet,Rule,SizeConstraintSet,SqlInjectionMatchSet,WebACL,XssMatchSet
WAFv2::IPSet,RegexPatternSet,RuleGroup,WebACL WorkSpaces::Workspace

ApiGateway::DomainNameAccessAssociation,UsagePlanKey AppSync::ApiCache,ApiKey,GraphQLSchema
Lambda::LayerVersion,Permission SNS::TopicPolicy SQS::QueuePolicy
"""
