# A property that Globals does not take.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Timeuot: 10}
Resources:
  Orders: {Type: AWS::Serverless::SimpleTable}
