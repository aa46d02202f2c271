# Edge and regional domains; APIs in one zone share a record group unless they ask not to.
Transform: AWS::Serverless-2016-10-31
Resources:
  Edge:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain:
        DomainName: shop.example.com
        CertificateArn: arn:aws:acm:us-east-1:111122223333:certificate/shop
        EndpointConfiguration: EDGE
        BasePath: [/v-1, orders]
        Route53: {HostedZoneId: Z1, IpV6: true}
  Regional:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain:
        DomainName: partners.example.com
        CertificateArn: arn:aws:acm:us-east-1:111122223333:certificate/partners
        MutualTlsAuthentication: {TruststoreUri: s3://trust/store.pem}
        BasePath: v-2
        NormalizeBasePath: false
        Route53: {HostedZoneId: Z1}
  Separate:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain:
        DomainName: admin.example.com
        CertificateArn: arn:aws:acm:us-east-1:111122223333:certificate/admin
        Route53: {HostedZoneId: Z1, SeparateRecordSetGroup: true}
