# An image takes no runtime or handler.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      {PackageType: Image, ImageUri: 111122223333.dkr.ecr.us-east-1.amazonaws.com/app:1}
