# Under OpenAPI 3, Auth and Models each wrap the CORS headers in one more schema.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      OpenApiVersion: 3.0.1
      Cors: "'*'"
      Auth: {ApiKeyRequired: true}
      Models: {Order: {type: object, properties: {id: {type: string}}}}
