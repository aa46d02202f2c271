# Authentication, keys, cache and domain.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::GraphQLApi
    Properties:
      SchemaInline: "type Query { order(id: ID!): String }"
      Auth:
        Type: API_KEY
        Additional:
          - {Type: AWS_LAMBDA, LambdaAuthorizer: {AuthorizerUri: arn:aws:lambda:us-east-1:111122223333:function:auth}}
          - {Type: OPENID_CONNECT, OpenIDConnect: {Issuer: https://login.example.com}}
      ApiKeys: {Web: {Description: For the web shop}}
      Cache: {ApiCachingBehavior: FULL_REQUEST_CACHING, Type: SMALL, Ttl: 60}
      DomainName: {DomainName: graph.example.com, CertificateArn: certificate}
      Tags: {team: shop}
