# Every kind of slot and of unknown. The IDs beside this file are frozen, so never edit it: add another.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Root: {Type: String, Default: example.com}
  Env: {Type: String, Default: prod}
  Subnets: {Type: CommaDelimitedList, Default: "subnet-b, subnet-a"}
  Token: {Type: String, NoEcho: true, Default: ""}
  Flags: {Type: "AWS::SSM::Parameter::Value<String>", Default: /shop/flags}
Mappings:
  Sizes: {prod: {Memory: 512}}
Conditions:
  Prod: !Equals [!Ref Env, prod]
  HasToken: !Not [!Equals [!Ref Token, ""]]
Resources:
  Rest:
    Type: AWS::Serverless::Api
    Properties:
      StageName: !Sub ${Env}-v1
      Cors: "'*'"
      BinaryMediaTypes: [image~1png, image~1gif]
      MinimumCompressionSize: 0
      EndpointConfiguration: REGIONAL
      Models: {Order: {type: object, maxProperties: 5}}
      Auth:
        ResourcePolicy: {IpRangeWhitelist: [192.0.2.0/24]}
      Domain:
        DomainName: !Sub api.${Root}
        CertificateArn: arn:certificate
        BasePath: [v1, v2]
        Route53: {HostedZoneName: !Sub "${Root}."}
  Private:
    Type: AWS::Serverless::Api
    Properties:
      StageName: !Ref Env
      OpenApiVersion: 3.0.1
      DefinitionUri: s3://code/private.yaml
      Domain:
        DomainName: !Join [., [internal, !Ref Root]]
        CertificateArn: arn:certificate
        EndpointConfiguration: PRIVATE
        AccessAssociation: {VpcEndpointId: !ImportValue endpoint}
        Route53:
          HostedZoneId: !GetAtt Zone.Id
          SeparateRecordSetGroup: true
          VpcEndpointDomainName: vpce.example.com
          VpcEndpointHostedZoneId: Z1
  Http:
    Type: AWS::Serverless::HttpApi
    Properties:
      StageName: !If [Prod, live, test]
      Domain: {DomainName: !Sub "${AWS::StackName}.${Root}", CertificateArn: arn:certificate, BasePath: a/b}
  Socket:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      StageName: !Ref Env
      RouteSelectionExpression: $request.body.action
      Routes:
        $default: {FunctionArn: !GetAtt Resize.Arn}
  Shared:
    Type: AWS::Serverless::LayerVersion
    Properties:
      ContentUri: s3://code/layer.zip?versionId=7
      Description: !Sub Café ${Env}
      CompatibleRuntimes: [python3.13]
  Orders:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-orders
      CodeUri: s3://code/orders.zip
      Handler: app.handler
      Runtime: python3.13
      MemorySize: !FindInMap [Sizes, !Ref Env, Memory]
      Timeout: 3
      Tracing: Active
      AutoPublishAlias: live_1
      Layers: [!Ref Shared]
      VpcConfig: {SubnetIds: !Ref Subnets, SecurityGroupIds: [sg-1]}
      Environment:
        Variables:
          TABLE: !Ref Carts
          BUCKET: !Ref Files
          QUEUE: !Sub ${Jobs.Arn}/${AWS::AccountId}/${AWS::Region}
          TOKEN: !If [HasToken, !Ref Token, !Ref AWS::NoValue]
          FLAGS: !Join [":", [!Ref Flags, !ImportValue more]]
          RATIO: 1.5
          DEBUG: false
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Rest, Path: /orders, Method: get}}
  Resize:
    Type: AWS::Serverless::Function
    Properties:
      PackageType: Image
      ImageUri: registry.example.com/resize:1
      ImageConfig: {Command: [resize]}
      AutoPublishAlias: !Ref Env
      AutoPublishCodeSha256: 0123456789abcdef
  Plain:
    Type: AWS::Serverless::Function
    Properties: {InlineCode: pass, Handler: index.handler, Runtime: python3.13, AutoPublishAlias: live}
  Flow:
    Type: AWS::Serverless::StateMachine
    Properties: {DefinitionUri: s3://code/flow.json, Role: arn:role, AutoPublishAlias: live}
  Carts: {Type: AWS::Serverless::SimpleTable}
  Files: {Type: AWS::S3::Bucket, Properties: {BucketName: !Sub "files.${Root}"}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: jobs.fifo, FifoQueue: true, DelaySeconds: 1}}
  Zone: {Type: AWS::Route53::HostedZone, Properties: {Name: !Ref Root}}
