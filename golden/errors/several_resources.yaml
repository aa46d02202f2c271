# One run reports every broken resource.
Transform: AWS::Serverless-2016-10-31
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      {Runtime: python3.13, Handler: app.handler}
  Orders:
    Type: AWS::Serverless::SimpleTable
    Properties:
      PrimaryKey: {Name: id, Type: Text}
  Libraries:
    Type: AWS::Serverless::LayerVersion
    Properties:
      {ContentUri: s3://artifacts/layer.zip, RetentionPolicy: Forever}
