# Needs translator 1.110.
# Two WebSocket APIs in one hosted zone do not share a record group: the records of the last one are all that is left.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Host: {Type: String, Default: chat.example.com}
Globals:
  WebSocketApi:
    RouteSelectionExpression: $request.body.kind
    Domain:
      CertificateArn: !ImportValue certificate
      Route53: {HostedZoneName: example.com., IpV6: true}
Resources:
  Chat:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Domain:
        DomainName: !Ref Host
        BasePath: [/rooms/, direct-messages]
      Routes:
        $default: {FunctionArn: !ImportValue chat}
  Ticker:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Domain: {DomainName: ticker.example.com, SecurityPolicy: TLS_1_2}
      Routes:
        $default: {FunctionArn: !ImportValue ticker}
Outputs:
  Host: {Value: !Ref Chat.DomainName}
