"""The server side of `bin/aws`: does what the real CLI does around a call."""

import json
import socket
import socketserver

from .errors import AwsError

_SWITCHES = ("--no-paginate", "--no-cli-pager")
_GLOBAL_OPTIONS = ("--region", "--profile", "--output", "--color")


def _camel(name):
    return name.title().replace("-", "")


def run(cloud, arguments):
    """Returns the exit status and the text that goes with it."""
    words, request = [], {}
    remaining = iter(argument for argument in arguments if argument not in _SWITCHES)
    for argument in remaining:
        if not argument.startswith("--"):
            words.append(argument)
        elif argument == "--cli-input-json":
            request.update(json.loads(next(remaining)))
        elif argument in _GLOBAL_OPTIONS:
            if next(remaining) != cloud.world.region and argument == "--region":
                cloud = type(cloud)()
        else:
            request[_camel(argument[2:])] = next(remaining)
    service, operation = words[0], _camel(words[1])
    try:
        reply = cloud.call(service, operation, request)
    except AwsError as error:
        return 254, f"\nAn error occurred ({error.code}) when calling the {operation} operation: {error}\n"
    if reply.get("TemplateBody", "").startswith("{"):
        reply["TemplateBody"] = json.loads(reply["TemplateBody"])
    return 0, json.dumps(reply) + "\n" if reply else ""


class Handler(socketserver.BaseRequestHandler):
    def handle(self):
        data = b""
        while b"\0" not in data or data.count(b"\0") <= int(data.partition(b"\0")[0]):
            # Bash writes in pieces, and would wait for a delayed acknowledgement after each.
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            if not (piece := self.request.recv(1 << 16)):
                return
            data += piece
        status, text = run(self.server.owner.cloud, data.decode().split("\0")[1:-1])
        self.request.sendall(f"{status:3}{text}".encode())
