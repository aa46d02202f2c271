# A capacity provider, and a function that runs on it.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Fleet:
    Type: AWS::Serverless::CapacityProvider
    Properties:
      VpcConfig: {SubnetIds: [subnet-1], SecurityGroupIds: [sg-1]}
      InstanceRequirements: {Architectures: [arm64], AllowedTypes: [m7g.large]}
      ScalingConfig: {MaxVCpuCount: 64, AverageCPUUtilization: 60}
      Tags: {team: orders}
      PropagateTags: true
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      CapacityProviderConfig: {Arn: !GetAtt Fleet.Arn, ExecutionEnvironmentMemoryGiBPerVCpu: 4}
      FunctionScalingConfig: {MinExecutionEnvironments: 1, MaxExecutionEnvironments: 4}
