# A Kinesis stream, with a failure destination.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Clicks:
          Type: Kinesis
          Properties:
            Stream: arn:aws:kinesis:us-east-1:111122223333:stream/clicks
            StartingPosition: AT_TIMESTAMP
            StartingPositionTimestamp: 1700000000
            ParallelizationFactor: 2
            DestinationConfig: {OnFailure: {Type: SNS, Destination: arn:aws:sns:us-east-1:111122223333:failed}}
