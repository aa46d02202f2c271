# Gradual deployments: built-in, custom and disabled.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Canary:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      DeploymentPreference:
        Type: !If [IsProd, Canary10Percent5Minutes, AllAtOnce]
        Alarms: [errors]
        Hooks: {PreTraffic: !Ref Disabled}
  Custom:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      DeploymentPreference:
        Type: OwnConfiguration
        Role: arn:aws:iam::111122223333:role/deploy
        Alarms: !If [IsProd, [errors], []]
  Disabled:
    Type: AWS::Serverless::Function
    Properties:
      DeploymentPreference: {Enabled: false}
