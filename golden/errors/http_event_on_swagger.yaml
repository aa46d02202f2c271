# An HttpApi event names a REST API.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Shop: {Type: AWS::Serverless::Api, Properties: {StageName: prod}}
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: /orders, Method: get}}
