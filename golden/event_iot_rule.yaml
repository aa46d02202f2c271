# An IoT topic rule.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Readings: {Type: IoTRule, Properties: {Sql: "SELECT * FROM 'sensors/#'", AwsIotSqlVersion: "2016-03-23"}}
