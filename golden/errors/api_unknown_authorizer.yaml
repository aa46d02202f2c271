# The default authorizer is not defined.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Auth:
        DefaultAuthorizer: User
        Authorizers: {Users: {UserPoolArn: arn:aws:cognito-idp:us-east-1:111122223333:userpool/users}}
