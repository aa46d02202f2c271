# Settings that pass through, and those that also add to the role.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: worker
      Description: Handles orders
      MemorySize: 512
      Timeout: 30
      Architectures: [arm64]
      EphemeralStorage: {Size: 1024}
      Environment: {Variables: {LEVEL: info}}
      Tracing: Active
      VpcConfig: {SubnetIds: [subnet-1], SecurityGroupIds: [sg-1]}
      DeadLetterQueue: {Type: SQS, TargetArn: arn:aws:sqs:us-east-1:111122223333:failed}
      ReservedConcurrentExecutions: 0
      LoggingConfig: {LogFormat: JSON}
      RecursiveLoop: Terminate
      RolePath: /orders/
      PermissionsBoundary: arn:aws:iam::111122223333:policy/boundary
      Tags: {team: orders, blank: ""}
  Durable:
    Type: AWS::Serverless::Function
    Properties:
      DurableConfig: {ExecutionTimeout: 3600}
      Tracing: Disabled
