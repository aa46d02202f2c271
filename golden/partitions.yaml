# ARNs, the tracing policy and the default endpoint type depend on the partition.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Tracing: Active
      Policies: AmazonS3ReadOnlyAccess
      Events:
        List: {Type: Api, Properties: {Path: /orders, Method: get}}
