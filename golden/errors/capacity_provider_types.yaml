# Allowed and excluded instance types exclude each other.
Transform: AWS::Serverless-2016-10-31
Resources:
  Fleet:
    Type: AWS::Serverless::CapacityProvider
    Properties:
      VpcConfig: {SubnetIds: [subnet-1]}
      InstanceRequirements: {AllowedTypes: [m7g.large], ExcludedTypes: [t3.micro]}
