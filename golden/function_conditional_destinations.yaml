# Conditional destinations make conditions whose names hold a hash.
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
    Condition: InEurope
    Properties:
      EventInvokeConfig:
        DestinationConfig:
          OnSuccess:
            Type: SNS
            Destination: !If [IsProd, !Ref AWS::NoValue, arn:aws:sns:eu-west-1:111122223333:done]
          OnFailure:
            Type: SQS
            Destination: !If [IsProd, arn:aws:sqs:eu-west-1:111122223333:failed, !Ref AWS::NoValue]
