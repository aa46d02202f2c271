# The version ID sees code, environment, memory and SnapStart; only code has its parameters filled in.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Plain:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live}
  SameHashAsPlain:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live, Timeout: 60, SnapStart: {ApplyOn: None}}
  Everything:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: live
      CodeUri: {Bucket: !Ref Env, Key: !Sub "${Env}/app.zip"}
      Environment: {Variables: {STAGE: !Ref Env, GREETING: grüß dich}}
      MemorySize: 256
      SnapStart: {ApplyOn: PublishedVersions}
