# Invoke destinations, given and generated.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Generated:
    Type: AWS::Serverless::Function
    Properties:
      EventInvokeConfig:
        MaximumRetryAttempts: 1
        DestinationConfig: {OnSuccess: {Type: SNS}, OnFailure: {Type: SQS}}
  Given:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      EventInvokeConfig:
        DestinationConfig:
          OnSuccess: {Type: EventBridge, Destination: arn:aws:events:us-east-1:111122223333:event-bus/orders}
          OnFailure: {Type: S3Bucket, Destination: "arn:aws:s3:::failed"}
Outputs:
  Failures: {Value: !Ref Generated.DestinationQueue}
