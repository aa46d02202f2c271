"""AWS's SAM translator, in process and offline, with a fixed clock.

Importing this module needs the package `aws-sam-translator`.
"""

import json
import logging
import os
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any
from unittest import mock

import samtranslator
from samtranslator.model.exceptions import InvalidDocumentException
from samtranslator.plugins.application.serverless_app_plugin import ServerlessAppPlugin
from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

VERSION: str = samtranslator.__version__
CLOCK = 1700000000
REPOSITORY_URL = "https://serverlessrepo.invalid/template"

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
logging.getLogger("samtranslator").setLevel(logging.CRITICAL)


class RejectedError(Exception):
    """The translator refused the template."""

    def __init__(self, messages: list[str]) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages


def parse(text: str) -> Any:
    """Reads YAML or JSON. The trip through JSON unshares anchors, as CloudFormation does before a transform."""
    return json.loads(json.dumps(yaml_parse(text), default=str))


def translate(template: Any, region: str = "us-east-1", parameters: Mapping[str, Any] | None = None) -> Any:
    """Returns the CloudFormation template or raises RejectedError. The translator edits `template` in place."""
    application = {"Status": "ACTIVE", "TemplateId": "0", "TemplateUrl": REPOSITORY_URL}
    # An empty answer leaves the translator with the managed policy names that it bundles.
    policy_loader = SimpleNamespace(load=dict)
    with (
        mock.patch("boto3.session.Session", lambda: SimpleNamespace(region_name=region)),
        mock.patch("samtranslator.translator.arn_generator._get_region_from_session", lambda: region),
        mock.patch("samtranslator.region_configuration.RegionConfiguration.is_service_supported", lambda *_: True),
        mock.patch("samtranslator.model.apigateway.time", SimpleNamespace(time=lambda: CLOCK)),
        mock.patch.object(ServerlessAppPlugin, "_sar_service_call", lambda *_: application),
    ):
        try:
            return transform(template, dict(parameters or {}), policy_loader)
        except InvalidDocumentException as error:
            raise RejectedError([cause.message for cause in error.causes]) from None
