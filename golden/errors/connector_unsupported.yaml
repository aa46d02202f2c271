# No profile joins these two types.
Transform: AWS::Serverless-2016-10-31
Resources:
  Queue: {Type: AWS::SQS::Queue}
  Photos: {Type: AWS::S3::Bucket}
  Link:
    Type: AWS::Serverless::Connector
    Properties:
      {Source: {Id: Queue}, Destination: {Id: Photos}, Permissions: [Write]}
