"""The benchmark's generated templates."""

HEADER = """\
Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage:
    Type: String
    Default: prod
Globals:
  Function:
    Runtime: python3.12
    Timeout: 10
Resources:
"""

FUNCTION = """\
  Function{index}:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: s3://artifacts/function{index}.zip
      Handler: app.handler
      Environment:
        Variables:
          TABLE: !Sub ${{Stage}}-items-{index}
      Events:
        Get:
          Type: Api
          Properties:
            Path: {path}
            Method: get
"""


def functions(count: int, edited: bool = False) -> str:
    """Functions with one route each. The edit moves the first route."""
    paths = [f"/items{index}" for index in range(count)]
    if edited:
        paths[0] = "/moved"
    return HEADER + "".join(FUNCTION.format(index=index, path=path) for index, path in enumerate(paths))
