# A plan for one API, and one that two conditional APIs share.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Resources:
  Own:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Auth: {ApiKeyRequired: true, UsagePlan: {CreateUsagePlan: PER_API, Quota: {Limit: 100, Period: DAY}}}
  Shop:
    Type: AWS::Serverless::Api
    Condition: IsProd
    DeletionPolicy: Retain
    Properties:
      {StageName: v1, Auth: {UsagePlan: {CreateUsagePlan: SHARED}}}
  Partners:
    Type: AWS::Serverless::Api
    Condition: InEurope
    Properties:
      {StageName: v1, Auth: {UsagePlan: {CreateUsagePlan: SHARED}}}
Outputs:
  Key: {Value: !Ref Own.ApiKey}
