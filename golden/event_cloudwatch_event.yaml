# The older name of an EventBridge rule.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Stopped: {Type: CloudWatchEvent, Properties: {Pattern: {source: [aws.ec2]}, InputPath: $.detail, State: DISABLED}}
