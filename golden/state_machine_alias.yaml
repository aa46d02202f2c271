# A state machine's version has a fixed ID.
Transform: AWS::Serverless-2016-10-31
Resources:
  Checkout:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: s3://artifacts/flow.json
      AutoPublishAlias: live
      DeploymentPreference: {Type: LINEAR, Interval: 2, Percentage: 25}
      UseAliasAsEventTarget: true
      Events:
        Nightly: {Type: Schedule, Properties: {Schedule: rate(1 day)}}
