# Each kind of authorizer, as default and on one route.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Default: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /a, Method: get}}
        Open: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /b, Method: get, Auth: {Authorizer: NONE}}}
        Signed: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /c, Method: get, Auth: {Authorizer: AWS_IAM}}}
        Keyed:
          Type: Api
          Properties: {RestApiId: !Ref Shop, Path: /d, Method: get, Auth: {Authorizer: Token, ApiKeyRequired: true}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Auth:
        DefaultAuthorizer: Users
        Authorizers:
          Users:
            UserPoolArn: arn:aws:cognito-idp:us-east-1:111122223333:userpool/users
            AuthorizationScopes: [orders.read]
          Token:
            FunctionArn: !GetAtt Worker.Arn
            Identity: {Header: X-Token, ValidationExpression: ^Bearer, ReauthorizeEvery: 30}
          Request:
            FunctionArn: !GetAtt Worker.Arn
            FunctionPayloadType: REQUEST
            Identity: {Headers: [X-Tenant], QueryStrings: [key]}
