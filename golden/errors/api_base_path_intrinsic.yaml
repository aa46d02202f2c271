# An intrinsic inside a list of base paths.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain: {DomainName: shop.example.com, CertificateArn: certificate, BasePath: [!ImportValue Path]}
