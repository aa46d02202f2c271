# An Fn::If with an AWS::NoValue branch in Role adds a role under a condition.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  InEurope: !Equals [!Ref AWS::Region, eu-west-1]
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  GeneratedInProd:
    Type: AWS::Serverless::Function
    Properties:
      Role: !If [IsProd, !Ref AWS::NoValue, arn:aws:iam::111122223333:role/shared]
  GeneratedElsewhere:
    Type: AWS::Serverless::Function
    Properties:
      Role: !If [IsProd, arn:aws:iam::111122223333:role/shared, !Ref AWS::NoValue]
  NeverGenerated:
    Type: AWS::Serverless::Function
    Properties:
      Role: arn:aws:iam::111122223333:role/shared
