# Each way to give a function its code.
Transform: AWS::Serverless-2016-10-31
Resources:
  FromUri:
    Type: AWS::Serverless::Function
    Properties:
      {Runtime: python3.13, Handler: app.handler, CodeUri: "s3://artifacts/builds/app.zip?versionId=v7"}
  FromMap:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      Handler: app.handler
      CodeUri: {Bucket: artifacts, Key: app.zip, Version: v7}
      SourceKMSKeyArn: arn:aws:kms:us-east-1:111122223333:key/source
  Inline:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: nodejs22.x
      Handler: index.handler
      InlineCode: |
        exports.handler = async () => "ok";
  Image:
    Type: AWS::Serverless::Function
    Properties:
      PackageType: Image
      ImageUri: 111122223333.dkr.ecr.us-east-1.amazonaws.com/app:1
      ImageConfig: {Command: [app.handler]}
