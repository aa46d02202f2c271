# CORS, tags and stage settings; FailOnWarnings renames the default path.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Default: {Type: HttpApi, Properties: {ApiId: !Ref Shop}}
  Shop:
    Type: AWS::Serverless::HttpApi
    Properties:
      Name: shop
      Description: The shop
      FailOnWarnings: true
      DisableExecuteApiEndpoint: true
      Tags: {team: shop, tier: public}
      StageVariables: {level: info}
      DefaultRouteSettings: {ThrottlingRateLimit: 50}
      CorsConfiguration: {AllowOrigins: [https://example.com], AllowMethods: [GET], MaxAge: 60}
