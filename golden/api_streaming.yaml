# Needs translator 1.110.
# Response streaming, EndpointAccessMode, and one preflight for two paths that differ in a trailing slash.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
  Api: {Cors: "'*'", EndpointAccessMode: STRICT}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Feed: {Type: Api, Properties: {Path: /feed, Method: get, ResponseTransferMode: RESPONSE_STREAM}}
        Post: {Type: Api, Properties: {Path: /feed/, Method: post, ResponseTransferMode: BUFFERED}}
