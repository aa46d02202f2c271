# AutoPublishCodeSha256 is the version's suffix, and is appended to the description.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Digest: {Type: String, Default: 0123456789abcdef}
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Bare:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live, AutoPublishCodeSha256: !Ref Digest}
  Described:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live, AutoPublishCodeSha256: fedcba9876543210, Description: Orders}
  Joined:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live, AutoPublishCodeSha256: abc, Description: !Ref AWS::StackName}
