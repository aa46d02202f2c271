# Stage and mapping IDs depend on spelling.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Resources:
  Dashed:
    Type: AWS::Serverless::HttpApi
    Properties:
      StageName: prod-eu
      Domain:
        DomainName: shop.example.com
        CertificateArn: certificate
        BasePath: [/v-1/orders, carts]
        Route53: {HostedZoneName: example.com., IpV6: true}
  Referenced:
    Type: AWS::Serverless::HttpApi
    Properties:
      StageName: !Ref Env
      Domain: {DomainName: !Sub "${Env}.example.com", CertificateArn: certificate, BasePath: !Sub "${Env}"}
  FromS3:
    Type: AWS::Serverless::HttpApi
    Properties:
      {StageName: prod, DefinitionUri: s3://artifacts/api.yaml}
