# A rule on a named bus.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Paid:
          Type: EventBridgeRule
          Properties:
            EventBusName: shop
            RuleName: paid
            Pattern: {detail-type: [OrderPaid]}
            Target: {Id: worker}
            InputTransformer: {InputPathsMap: {id: $.detail.id}, InputTemplate: '{"id": <id>}'}
            DeadLetterConfig: {Arn: arn:aws:sqs:us-east-1:111122223333:failed}
