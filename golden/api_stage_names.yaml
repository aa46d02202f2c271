# The IDs of stages and permissions depend on how the stage name is spelled.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        A: {Type: Api, Properties: {RestApiId: !Ref Plain, Path: /, Method: get}}
        B: {Type: Api, Properties: {RestApiId: !Ref Dashed, Path: /, Method: get}}
        C: {Type: Api, Properties: {RestApiId: !Ref Referenced, Path: /, Method: get}}
  Plain:
    Type: AWS::Serverless::Api
    Properties:
      {StageName: prod}
  Dashed:
    Type: AWS::Serverless::Api
    Properties:
      {StageName: prod-eu}
  Referenced:
    Type: AWS::Serverless::Api
    Properties:
      {StageName: !Ref Env}
