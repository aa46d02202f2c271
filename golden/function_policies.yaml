# Managed policy names and ARNs, policy templates, statements and conditional policies.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Policies:
        - AmazonS3ReadOnlyAccess
        - arn:aws:iam::111122223333:policy/own
        - !Sub arn:${AWS::Partition}:iam::aws:policy/ReadOnlyAccess
        - SQSPollerPolicy: {QueueName: !Sub "${Env}-orders"}
        - CloudWatchPutMetricPolicy: {}
        - Statement: [{Effect: Allow, Action: ssm:GetParameter, Resource: "*"}]
        - !If [IsProd, {DynamoDBReadPolicy: {TableName: orders}}, !Ref AWS::NoValue]
