# A logical ID must be alphanumeric.
Transform: AWS::Serverless-2016-10-31
Resources:
  order-table: {Type: AWS::Serverless::SimpleTable}
