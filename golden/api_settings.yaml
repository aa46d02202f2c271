# Settings of the API and its stage, with a definition in S3.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      Name: shop
      Description: The shop
      StageName: v1
      DefinitionUri: s3://b/k?versionId=1
      EndpointConfiguration: {Type: PRIVATE, VPCEndpointIds: [vpce-1]}
      CacheClusterEnabled: true
      CacheClusterSize: "0.5"
      Variables: {level: info}
      MethodSettings: [{HttpMethod: "*", ResourcePath: /*, MetricsEnabled: true}]
      AccessLogSetting: {DestinationArn: arn:aws:logs:us-east-1:111122223333:log-group:shop, Format: $context.requestId}
      MinimumCompressionSize: 0
      TracingEnabled: true
      Mode: overwrite
