# The Deployment ID hashes the Python 2 spelling of quotes, escapes, non-ASCII text and numbers.
Transform: AWS::Serverless-2016-10-31
Resources:
  Shop:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      DefinitionBody:
        swagger: "2.0"
        info: {title: "Café € 😀", description: "it's\ta \\ line\n", version: 'say "it''s"'}
        x-values: [1.0, 1.0e+20, 0.00001, -7, 9223372036854775808, true, null, "", "\x7f"]
        x-größe: {}
        paths: {}
