# A layer's ID hashes its definition, with parameters filled into some properties but not ContentUri.
Transform: AWS::Serverless-2016-10-31
Parameters:
  Env: {Type: String, Default: prod}
Resources:
  Retained:
    Type: AWS::Serverless::LayerVersion
    Properties:
      LayerName: !Ref Env
      Description: !Sub Libraries for ${Env}
      ContentUri: {Bucket: !Ref Env, Key: layer.zip}
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      LicenseInfo: MIT
  Deleted:
    Type: AWS::Serverless::LayerVersion
    DependsOn: Bucket
    UpdateReplacePolicy: Delete
    Properties:
      {ContentUri: s3://artifacts/layer.zip, RetentionPolicy: delete}
  Bucket: {Type: AWS::S3::Bucket}
Outputs:
  Layer: {Value: !Ref Retained}
  InText: {Value: !Sub "uses ${Deleted}"}
