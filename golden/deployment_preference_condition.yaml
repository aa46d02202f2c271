# PassthroughCondition puts the function's condition on the CodeDeploy resources.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Condition: IsProd
    Properties:
      AutoPublishAlias: live
      DeploymentPreference: {Type: AllAtOnce, PassthroughCondition: true}
