class AwsError(Exception):
    """A request that the service refuses."""

    def __init__(self, message, code="ValidationError", status=400):
        super().__init__(message)
        self.code = code
        self.status = status


class ResourceFailed(Exception):
    """A resource that cannot be created or updated, which rolls the stack back."""
