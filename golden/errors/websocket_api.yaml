# Needs translator 1.110.
Transform: AWS::Serverless-2016-10-31
Globals:
  WebSocketApi:
    RouteSelectionExpression: $request.body.kind
Resources:
  MisspelledRoute:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Routes:
        $conect: {FunctionArn: handler}
  NothingToGuard:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Auth: {AuthType: AWS_IAM}
      Routes:
        $default: {FunctionArn: handler}
  NoAuthorizer:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Auth: {AuthType: CUSTOM}
      Routes:
        $connect: {FunctionArn: handler}
  HttpStage:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      StageName: $default
      Routes:
        $connect: {FunctionArn: handler}
  NoFunction:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Routes:
        join: {IntegrationTimeout: 100}
