# Embedded connectors; a list of destinations, even of one, puts the index in the ID.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Connectors:
      Single:
        Properties: {Destination: {Id: Topic}, Permissions: [Write]}
      Listed:
        Properties: {Destination: [{Id: Queue}], Permissions: [Read]}
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Type: AWS::SQS::Queue}
  Later: {Type: AWS::S3::Bucket, DependsOn: WorkerListed}
