# A table with defaults, and one with every setting.
Transform: AWS::Serverless-2016-10-31
Resources:
  Defaults: {Type: AWS::Serverless::SimpleTable}
  Orders:
    Type: AWS::Serverless::SimpleTable
    Properties:
      TableName: orders
      PrimaryKey: {Name: number, Type: Number}
      ProvisionedThroughput: {ReadCapacityUnits: 5, WriteCapacityUnits: 1}
      SSESpecification: {SSEEnabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      Tags: {team: orders}
