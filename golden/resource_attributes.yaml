# Which attributes reach the generated resources.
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
    DependsOn: Queue
    DeletionPolicy: Retain
    UpdateReplacePolicy: Delete
    Metadata: {Owner: orders}
    Properties:
      AutoPublishAlias: live
      Events:
        Orders: {Type: SQS, Properties: {Queue: !GetAtt Queue.Arn}}
  Queue: {Type: AWS::SQS::Queue}
