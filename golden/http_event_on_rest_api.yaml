# AWS lets an HttpApi event name a REST API whose body is OpenAPI 3, and hashes the route into the Deployment's ID.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: prod
      DefinitionBody: {openapi: 3.0.1, paths: {}}
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Show: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: "/orders/{id}", Method: get, TimeoutInMillis: 900}}
        Rest: {Type: HttpApi, Properties: {ApiId: !Ref Shop}}
