# The keys of a gateway response change order on every copy of the body, which moves the hash.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      BinaryMediaTypes: [image~1png]
      DisableExecuteApiEndpoint: true
      GatewayResponses:
        UNAUTHORIZED:
          StatusCode: 401
          ResponseParameters: {Headers: {WWW-Authenticate: "'Bearer'"}, QueryStrings: {from: "'gateway'"}}
          ResponseTemplates: {application/json: '{"message": $context.error.messageString}'}
        DEFAULT_5XX: {StatusCode: "503"}
