# Routes on the implicit REST API.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: Api, Properties: {Path: /orders, Method: GET}}
        Create: {Type: Api, Properties: {Path: /orders, Method: post, TimeoutInMillis: 5000}}
        Rest: {Type: Api, Properties: {Path: "/files/{proxy+}", Method: any}}
Outputs:
  Stage: {Value: !Ref ServerlessRestApi.Stage}
  Deployment: {Value: !Ref ServerlessRestApi.Deployment}
