# EventBridge Scheduler, with a generated role and a given one.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Morning:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: cron(0 8 * * ? *)
            ScheduleExpressionTimezone: Europe/Paris
            DeadLetterConfig: {Type: SQS, QueueLogicalId: Missed}
        Unnamed:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: rate(1 hour)
            OmitName: true
            RoleArn: arn:aws:iam::111122223333:role/scheduler
            FlexibleTimeWindow: {Mode: FLEXIBLE, MaximumWindowInMinutes: 5}
