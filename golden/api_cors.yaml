# Preflight methods are computed for each path.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get}}
        Create: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: post}}
        Any: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /files, Method: any}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Cors: {AllowOrigin: "'https://example.com'", AllowHeaders: "'Authorization'", MaxAge: "'600'", AllowCredentials: true}
