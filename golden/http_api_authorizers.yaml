# JWT, Lambda and IAM authorizers.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Default: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: /a, Method: get}}
        Open: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: /b, Method: get, Auth: {Authorizer: NONE}}}
        Signed: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: /c, Method: any, Auth: {Authorizer: AWS_IAM}}}
        Custom: {Type: HttpApi, Properties: {ApiId: !Ref Shop, Path: /d, Method: put, Auth: {Authorizer: Custom}}}
  Shop:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        EnableIamAuthorizer: true
        DefaultAuthorizer: Jwt
        Authorizers:
          Jwt:
            JwtConfiguration: {Issuer: https://login.example.com, Audience: [shop]}
            IdentitySource: $request.header.Authorization
            AuthorizationScopes: [orders.read]
          Custom:
            FunctionArn: !GetAtt Worker.Arn
            AuthorizerPayloadFormatVersion: 2.0
            EnableSimpleResponses: true
            EnableFunctionDefaultPermissions: true
            Identity: {Headers: [X-Token], ReauthorizeEvery: 0}
