# An alias name is resolved first, and its dashes and underscores become letters in the ID.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Literal:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: blue-green_2
      VersionDescription: Current build
      VersionDeletionPolicy: Delete
      ProvisionedConcurrencyConfig: {ProvisionedConcurrentExecutions: 2}
  FromParameter:
    Type: AWS::Serverless::Function
    Properties:
      AutoPublishAlias: !Ref Env
Outputs:
  Alias: {Value: !Ref Literal.Alias}
  Version: {Value: !Sub "${FromParameter.Version}"}
  Number: {Value: !GetAtt Literal.Version.Version}
