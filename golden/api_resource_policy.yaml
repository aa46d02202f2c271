# Policy statements and their resources come out in table order.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        List: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: get}}
        Create: {Type: Api, Properties: {RestApiId: !Ref Shop, Path: /orders, Method: post}}
        Admin:
          Type: Api
          Properties:
            RestApiId: !Ref Shop
            Path: /admin/{page}
            Method: put
            Auth: {ResourcePolicy: {AwsAccountWhitelist: ["111122223333"]}}
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      Auth:
        ResourcePolicy:
          IpRangeBlacklist: [192.0.2.0/24]
          SourceVpcWhitelist: [vpc-1a, vpce-2b]
          CustomStatements: [{Effect: Allow, Principal: "*", Action: execute-api:Invoke, Resource: "execute-api:/*"}]
