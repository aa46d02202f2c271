# Needs translator 1.110.
# A tool that wrote the template left its own token in the bucket's name.
Transform: AWS::Serverless-2016-10-31
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties: {Runtime: python3.13, Handler: app.handler, CodeUri: "s3://[Bucket.7]/app.zip"}
