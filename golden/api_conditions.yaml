# Conditional functions make conditional methods and paths.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Reader:
    Type: AWS::Serverless::Function
    Condition: IsProd
    Properties:
      Events:
        List: {Type: Api, Properties: {Path: /orders, Method: get}}
  Writer:
    Type: AWS::Serverless::Function
    Condition: InEurope
    Properties:
      Events:
        Create: {Type: Api, Properties: {Path: /orders, Method: post}}
        Consent: {Type: Api, Properties: {Path: /consent, Method: put}}
