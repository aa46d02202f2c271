# With AlwaysDeploy, the Deployment ID hashes only the clock.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      {StageName: v1, AlwaysDeploy: true, DefinitionUri: s3://artifacts/api.yaml}
