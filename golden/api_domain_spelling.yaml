# Fn::Sub keeps its wrapper, so it hashes unlike the literal; an intrinsic BasePath is dropped.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Resources:
  Substituted:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain: {DomainName: !Sub "${Env}.example.com", CertificateArn: certificate, BasePath: !Sub "${Env}"}
  Literal:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Domain: {DomainName: prod.example.com, CertificateArn: certificate, BasePath: !Ref Env}
