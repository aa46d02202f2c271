# Data sources, functions and pipeline resolvers.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::GraphQLApi
    Properties:
      SchemaUri: s3://artifacts/schema.graphql
      Auth: {Type: AWS_IAM}
      Logging: false
      DataSources:
        DynamoDb: {Orders: {TableName: orders, Permissions: [Read]}}
        Lambda: {Prices: {FunctionArn: arn:aws:lambda:us-east-1:111122223333:function:prices}}
      Functions:
        check: {DataSource: NONE, CodeUri: s3://artifacts/check.js, Runtime: {Name: APPSYNC_JS, Version: 1.0.0}}
        load: {DataSource: Orders, CodeUri: s3://artifacts/load.js, Runtime: {Name: APPSYNC_JS, Version: 1.0.0}}
        shared: {Id: abc123}
      Resolvers:
        Query:
          order: {Pipeline: [check, load, shared], Caching: {Ttl: 30}}
