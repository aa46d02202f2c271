# A generated resource needs an ID that the template already uses.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker: {Type: AWS::Serverless::Function}
  WorkerRole: {Type: AWS::SQS::Queue}
