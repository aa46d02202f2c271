# A managed Kafka topic, with a schema registry.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Orders:
          Type: MSK
          Properties:
            Stream: arn:aws:kafka:us-east-1:111122223333:cluster/shop/1
            StartingPosition: LATEST
            Topics: [orders]
            ConsumerGroupId: workers
            SchemaRegistryConfig:
              SchemaRegistryURI: arn:aws:glue:us-east-1:111122223333:registry/shop
              EventRecordFormat: JSON
              SchemaValidationConfigs: [{Attribute: VALUE}]
