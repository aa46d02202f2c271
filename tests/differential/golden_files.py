"""The layout of golden/.

NAME.yaml translates to NAME.json in us-east-1, and to NAME.REGION.json in another region.
errors/NAME.yaml is rejected with the text in errors/NAME.txt.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_REGION = "us-east-1"


def translations():
    """Yields (template, region, expected output)."""
    for template in sorted((ROOT / "golden").glob("*.yaml")):
        yield template, DEFAULT_REGION, template.with_suffix(".json")
        for expected in sorted(template.parent.glob(f"{template.stem}.*.json")):
            yield template, expected.name.split(".")[1], expected


def rejections():
    return sorted((ROOT / "golden" / "errors").glob("*.yaml"))
