# A skill, with and without its ID.
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, Handler: app.handler, CodeUri: s3://artifacts/app.zip}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        AnySkill: {Type: AlexaSkill}
        OneSkill: {Type: AlexaSkill, Properties: {SkillId: amzn1.ask.skill.1}}
