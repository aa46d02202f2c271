# Needs translator 1.110.
# Routes, the three kinds of Auth, and how a stage's name reaches its logical ID and the permissions.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage: {Type: String, Default: beta}
  Handler: {Type: String, Default: "arn:aws:lambda:us-east-1:111122223333:function:chat"}
Globals:
  WebSocketApi:
    RouteSelectionExpression: $request.body.kind
    Tags: {team: chat}
Resources:
  Chat:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Description: Rooms and messages
      IpAddressType: dualstack
      PropagateTags: true
      Auth:
        AuthType: CUSTOM
        AuthArn: !ImportValue gatekeeper
        IdentitySource: [route.request.querystring.ticket]
      RouteSettings:
        sendMessage: {ThrottlingRateLimit: 20}
      Routes:
        $connect:
          FunctionArn: !Ref Handler
          RequestParameters:
            route.request.querystring.ticket: {Required: true}
        sendMessage:
          FunctionArn: !Ref Handler
          IntegrationTimeout: 5000
          RouteResponseSelectionExpression: $default
  Ticker:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Name: prices
      StageName: !Ref Stage
      Auth: {AuthType: AWS_IAM}
      Routes:
        $connect: {FunctionArn: !ImportValue ticker}
  # AWS drops the attribute, and a type in lower case leaves the API open.
  Lobby:
    Type: AWS::Serverless::WebSocketApi
    DeletionPolicy: Retain
    Properties:
      StageName: live
      Auth: {AuthType: aws_iam}
      Routes:
        $connect: {FunctionArn: !ImportValue lobby}
Outputs:
  ChatStage: {Value: !Ref Chat.Stage}
