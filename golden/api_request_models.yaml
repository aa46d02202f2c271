# Models, validators and request parameters.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Create:
          Type: Api
          Properties:
            RestApiId: !Ref Shop
            Path: /orders/{id}
            Method: put
            RequestModel: {Model: Order, Required: true, ValidateBody: true}
            RequestParameters:
              - method.request.header.X-Tenant
              - method.request.querystring.dry: {Required: true, Caching: true}
              - method.request.path.id: {Required: true}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Models:
        Order: {type: object, required: [item], properties: {item: {type: string}}}
