# AutoPublishAliasAllProperties also hashes tags, and layers that ask for it.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      Tags: {team: orders}
      Layers: [!Ref Watched, !Ref Ignored]
  Watched:
    Type: AWS::Serverless::LayerVersion
    Properties:
      {ContentUri: s3://artifacts/watched.zip, PublishLambdaVersion: true}
  Ignored:
    Type: AWS::Serverless::LayerVersion
    Properties:
      {ContentUri: s3://artifacts/ignored.zip}
