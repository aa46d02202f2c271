# Routes on the implicit HTTP API; the default route's permission covers its function's others.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Default: {Type: HttpApi}
        List: {Type: HttpApi, Properties: {Path: /orders, Method: get}}
  Reader:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Read:
          Type: HttpApi
          Properties:
            Path: /orders/{id}
            Method: get
            PayloadFormatVersion: "1.0"
            TimeoutInMillis: 5000
            RouteSettings: {ThrottlingBurstLimit: 10}
