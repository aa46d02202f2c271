# A template needs resources.
Transform: AWS::Serverless-2016-10-31
Resources: {}
