# Triggers are written into the user pool.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        SignUp: {Type: Cognito, Properties: {UserPool: !Ref Users, Trigger: [PreSignUp, PostConfirmation]}}
  Users: {Type: AWS::Cognito::UserPool, Properties: {UserPoolName: users}}
