# Scalars are replaced, maps merged and lists joined; IgnoreGlobals opts out.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function:
    Runtime: python3.13
    Handler: app.handler
    CodeUri: s3://artifacts/app.zip
    Timeout: 10
    Environment: {Variables: {LEVEL: info, TEAM: orders}}
    Layers: [arn:aws:lambda:us-east-1:111122223333:layer:base:1]
Resources:
  Merged:
    Type: AWS::Serverless::Function
    Properties:
      Timeout: 20
      Environment: {Variables: {LEVEL: debug}}
      Layers: [arn:aws:lambda:us-east-1:111122223333:layer:extra:1]
  IgnoresSome:
    Type: AWS::Serverless::Function
    IgnoreGlobals: [Layers, Timeout]
  IgnoresAll:
    Type: AWS::Serverless::Function
    IgnoreGlobals: "*"
    Properties:
      {PackageType: Image, ImageUri: 111122223333.dkr.ecr.us-east-1.amazonaws.com/app:1}
