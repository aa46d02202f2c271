# A nested application at a URL.
Transform: AWS::Serverless-2016-10-31
Resources:
  Billing:
    Type: AWS::Serverless::Application
    Properties:
      Location: https://artifacts.s3.amazonaws.com/billing.yaml
      Parameters: {Currency: EUR}
      NotificationARNs: [arn:aws:sns:us-east-1:111122223333:stacks]
      TimeoutInMinutes: 10
      Tags: {team: billing}
