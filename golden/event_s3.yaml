# An S3 event edits its bucket; a conditional function depends on it through a tag.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Upload:
          Type: S3
          Properties:
            Bucket: !Ref Photos
            Events: [s3:ObjectCreated:*, s3:ObjectRemoved:*]
            Filter: {S3Key: {Rules: [{Name: suffix, Value: .jpg}]}}
  Auditor:
    Type: AWS::Serverless::Function
    Condition: IsProd
    Properties:
      Events:
        Upload: {Type: S3, Properties: {Bucket: !Ref Reports, Events: s3:ObjectCreated:Put}}
  Photos: {Type: AWS::S3::Bucket}
  Reports: {Type: AWS::S3::Bucket}
