# OverrideApiAuth lets an event set the authorizer in a body that the user wrote.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List:
          Type: Api
          Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get, Auth: {Authorizer: Token, OverrideApiAuth: true}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Auth:
        DefaultAuthorizer: AWS_IAM
        Authorizers: {Token: {FunctionArn: !GetAtt Worker.Arn}}
      DefinitionBody:
        swagger: "2.0"
        paths:
          /orders:
            get: {x-amazon-apigateway-integration: {type: mock}}
            post: {x-amazon-apigateway-integration: {type: mock}}
