# A JWT authorizer needs an identity source.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        Authorizers: {Jwt: {JwtConfiguration: {issuer: https://login.example.com, audience: [shop]}}}
