# A private domain and its access association.
Transform: AWS::Serverless-2016-10-31
Resources:
  Internal:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      EndpointConfiguration: PRIVATE
      Domain:
        DomainName: internal.example.com
        CertificateArn: arn:aws:acm:us-east-1:111122223333:certificate/internal
        EndpointConfiguration: PRIVATE
        BasePath: orders
        AccessAssociation: {VpcEndpointId: vpce-1}
        Policy: {Statement: [{Effect: Allow, Principal: "*", Action: execute-api:Invoke, Resource: "*"}]}
        Route53: {HostedZoneId: Z1, VpcEndpointDomainName: vpce.example.com, VpcEndpointHostedZoneId: Z2}
