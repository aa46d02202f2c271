# Filling in one function's global CodeUri also shows in its sibling, unless that copied Globals.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Globals:
  Function:
    Runtime: python3.13
    Handler: app.handler
    Timeout: 10
    CodeUri: {Bucket: artifacts, Key: !Sub "${Env}/app.zip"}
Resources:
  Sibling: {Type: AWS::Serverless::Function}
  Aliased:
    Type: AWS::Serverless::Function
    Properties:
      {AutoPublishAlias: live}
  Copied: {Type: AWS::Serverless::Function, IgnoreGlobals: [Timeout]}
