# A scheduled rule; a long target ID is cut to fit.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Nightly:
          Type: Schedule
          Properties:
            Schedule: cron(0 3 * * ? *)
            Name: nightly
            Enabled: false
            Input: '{"full": true}'
            DeadLetterConfig: {Type: SQS}
            RetryPolicy: {MaximumRetryAttempts: 2}
        RecomputeRecommendationsForEveryCustomerInEveryMarketplace: {Type: Schedule, Properties: {Schedule: rate(1 hour)}}
