# Each kind of policy that a connector makes.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker: {Type: AWS::Serverless::Function}
  Orders: {Type: AWS::Serverless::SimpleTable}
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Type: AWS::SQS::Queue}
  ToTable:
    Type: AWS::Serverless::Connector
    Properties:
      {Source: {Id: Worker}, Destination: {Id: Orders}, Permissions: [Write, Read]}
  ToWorker:
    Type: AWS::Serverless::Connector
    Properties:
      {Source: {Id: Topic}, Destination: {Id: Worker}, Permissions: [Write]}
  ToQueue:
    Type: AWS::Serverless::Connector
    Properties:
      {Source: {Id: Topic}, Destination: {Id: Queue}, Permissions: [Write]}
  ToTopic:
    Type: AWS::Serverless::Connector
    Properties:
      Source: {Type: AWS::Events::Rule, Arn: arn:aws:events:us-east-1:111122223333:rule/paid}
      Destination: {Id: Topic}
      Permissions: [Write]
