# Function names enter the Deployment ID once for each event, in the Python 2 order of Resources.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Reader:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${Env}-reader
      Events:
        List: {Type: Api, Properties: {Path: /orders, Method: get}}
        Read: {Type: Api, Properties: {Path: "/orders/{id}", Method: get}}
  Writer:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Ref Env
      Events:
        Create: {Type: Api, Properties: {Path: /orders, Method: post}}
  Aliased:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: aliased
      AutoPublishAlias: live
      Events:
        Cancel: {Type: Api, Properties: {Path: "/orders/{id}", Method: delete}}
