# CORS cannot be added to a definition in S3.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      {StageName: v1, DefinitionUri: s3://artifacts/api.yaml, Cors: "'*'"}
