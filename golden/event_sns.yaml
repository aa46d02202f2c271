# A subscription: direct, through a generated queue, and through a given one.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Direct:
          Type: SNS
          Properties: {Topic: arn:aws:sns:eu-west-1:111122223333:news, Region: eu-west-1, FilterPolicy: {kind: [sale]}}
        Queued: {Type: SNS, Properties: {Topic: !Ref Ordered, SqsSubscription: true}}
        OwnQueue:
          Type: SNS
          Properties:
            Topic: !Ref Ordered
            SqsSubscription: {QueueArn: !GetAtt Queue.Arn, QueueUrl: !Ref Queue, BatchSize: 5, Enabled: false}
  Ordered: {Type: AWS::SNS::Topic, Properties: {FifoTopic: true}}
  Queue: {Type: AWS::SQS::Queue, Properties: {FifoQueue: true}}
