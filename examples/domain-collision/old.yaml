Transform: AWS::Serverless-2016-10-31

Parameters:
  Stage:
    Type: String
    Default: prod

Conditions:
  IsTest: !Equals [!Ref Stage, test]

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      Domain:
        DomainName: !If [IsTest, test.example.com, api.example.com]
        CertificateArn: arn:aws:acm:us-east-1:123456789012:certificate/example
        Route53:
          HostedZoneId: Z0EXAMPLE

  Orders:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.12
      Handler: orders.handle
      CodeUri: s3://example-artifacts/orders.zip
      Events:
        List:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /orders
