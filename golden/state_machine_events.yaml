# Every event source of a state machine.
Transform: AWS::Serverless-2016-10-31
Resources:
  Checkout:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: s3://artifacts/flow.json
      PermissionsBoundary: arn:aws:iam::111122223333:policy/boundary
      Events:
        Nightly: {Type: Schedule, Properties: {Schedule: rate(1 day), DeadLetterConfig: {Type: SQS}}}
        Hourly: {Type: ScheduleV2, Properties: {ScheduleExpression: rate(1 hour)}}
        Stopped: {Type: CloudWatchEvent, Properties: {Pattern: {source: [aws.ec2]}}}
        Paid: {Type: EventBridgeRule, Properties: {Pattern: {source: [shop]}, Target: {Id: checkout}}}
        Start: {Type: Api, Properties: {Path: /start, Method: post}}
        Raw: {Type: Api, Properties: {Path: /raw, Method: post, UnescapeMappingTemplate: true}}
