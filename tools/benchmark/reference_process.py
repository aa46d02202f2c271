"""AWS's translator as a whole process: reads the named template and prints the result."""

import json
import sys
from pathlib import Path

from tools.reference import aws_translator

if __name__ == "__main__":
    print(json.dumps(aws_translator.translate(aws_translator.parse(Path(sys.argv[1]).read_text())), indent=2))
