# Intrinsics in a definition become substitutions.
Transform: AWS::Serverless-2016-10-31
Resources:
  Inline:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: checkout
      Type: EXPRESS
      Tracing: {Enabled: true}
      Policies: [{LambdaInvokePolicy: {FunctionName: pay}}]
      DefinitionSubstitutions: {Greeting: hello}
      Definition:
        Comment: Prüft ${Greeting}
        StartAt: Pay
        States:
          Pay: {Type: Task, Resource: !ImportValue PayArn, Parameters: {Stack: !Ref AWS::StackName}, End: true}
  FromS3:
    Type: AWS::Serverless::StateMachine
    Properties:
      {DefinitionUri: s3://artifacts/flow.json, Role: arn:aws:iam::111122223333:role/flow}
