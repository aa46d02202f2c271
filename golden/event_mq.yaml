# A broker's queue.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Orders:
          Type: MQ
          Properties:
            Broker: arn:aws:mq:us-east-1:111122223333:broker:shop:b-1
            Queues: [orders]
            DynamicPolicyName: true
            SecretsManagerKmsKeyId: key-1
            SourceAccessConfigurations:
              - {Type: BASIC_AUTH, URI: arn:aws:secretsmanager:us-east-1:111122223333:secret:mq}
              - {Type: VIRTUAL_HOST, URI: shop}
