# PropagateTags reaches every generated resource that takes tags.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Tags: {team: orders}
      PropagateTags: true
      Events:
        Orders: {Type: SNS, Properties: {Topic: arn:aws:sns:us-east-1:111122223333:orders, SqsSubscription: true}}
        Nightly: {Type: ScheduleV2, Properties: {ScheduleExpression: rate(1 day)}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Tags: {team: shop, cost: web, tier: public}
      PropagateTags: true
      Auth: {UsagePlan: {CreateUsagePlan: PER_API}}
