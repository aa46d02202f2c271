# A pipeline names a function that is not defined.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::GraphQLApi
    Properties:
      SchemaUri: s3://artifacts/schema.graphql
      Auth: {Type: AWS_IAM}
      Resolvers: {Query: {order: {Pipeline: [load]}}}
