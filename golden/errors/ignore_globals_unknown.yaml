# IgnoreGlobals names a property that Globals does not set.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker: {Type: AWS::Serverless::Function, IgnoreGlobals: [Timeout]}
