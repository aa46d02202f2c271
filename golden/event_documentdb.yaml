# A DocumentDB change stream.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Changes:
          Type: DocumentDB
          Properties:
            Cluster: arn:aws:rds:us-east-1:111122223333:cluster:shop
            DatabaseName: shop
            CollectionName: orders
            FullDocument: UpdateLookup
            StartingPosition: LATEST
            SecretsManagerKmsKeyId: key-1
            SourceAccessConfigurations: [{Type: BASIC_AUTH, URI: arn:aws:secretsmanager:us-east-1:111122223333:secret:db}]
