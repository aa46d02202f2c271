# MergeDefinitions writes events into a body that the user wrote.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get}}
        New: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /carts, Method: any}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      MergeDefinitions: true
      DefinitionBody:
        openapi: 3.0.1
        info: {title: Shop, version: "1"}
        paths:
          /orders:
            get: {summary: Lists orders, responses: {"200": {description: The orders}}}
