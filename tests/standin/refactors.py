"""Stack refactoring, within one stack."""

from . import resource_types
from .change_sets import discard_pending
from .errors import AwsError
from .template import depends_on, symbol


class Refactor:
    def __init__(self, cloud, request):
        (definition,) = request["StackDefinitions"]
        self.cloud = cloud
        self.stack = cloud.stack(definition["StackName"])
        self.body = cloud.template_body(definition)
        self.base = self.stack.template
        self.template = None
        self.renames = {}
        for mapping in request.get("ResourceMappings", []):
            if any(cloud.stack(side["StackName"]) is not self.stack for side in mapping.values()):
                raise AwsError("Every stack in ResourceMappings needs a definition")
            self.renames[mapping["Source"]["LogicalResourceId"]] = mapping["Destination"]["LogicalResourceId"]
        self.actions = []
        self.state = {"Status": "CREATE_IN_PROGRESS", "ExecutionStatus": "UNAVAILABLE"}

    def create(self):
        yield
        try:
            self._check()
        except AwsError as error:
            self.state.update(Status="CREATE_FAILED", StatusReason=str(error))
            return
        for source, destination in self.renames.items():
            mapping = {
                "Source": {"StackName": self.stack.id, "LogicalResourceId": source},
                "Destination": {"StackName": self.stack.id, "LogicalResourceId": destination},
            }
            self.actions.append({"Action": "MOVE", "Entity": "RESOURCE", "ResourceMapping": mapping})
        if self.cloud.faults.edit_changes:
            self.cloud.faults.edit_changes(self.actions)
        self.state.update(Status="CREATE_COMPLETE", ExecutionStatus="AVAILABLE")

    def _renamed(self, name):
        return self.renames.get(name, name)

    def _check(self):
        old = self.base
        self.stack.require_rest()
        if self.stack.policy:
            raise AwsError("Stack refactor does not support stacks with a stack policy")
        new = self.stack.parse(self.body, [{"ParameterKey": key, "UsePreviousValue": True} for key in old.given])
        for section in ("Parameters", "Conditions", "Mappings"):
            if old.document.get(section) != new.document.get(section):
                raise AwsError(f"Stack refactor does not support changes to {section}")
        if set(self.renames) - set(old.resources) or sorted(map(self._renamed, old.resources)) != sorted(new.resources):
            raise AwsError("Stack refactor does not support adding or deleting resources")
        for name, before in old.resources.items():
            after = new.resources[self._renamed(name)]
            strict = self.cloud.faults.refactor_refuses_rewritten_references and before != after
            if (name in self.renames or strict) and not resource_types.lookup(before["Type"]).refactorable:
                raise AwsError(f"Stack refactor does not support {before['Type']}")
            was = old.evaluate(before, lambda target, attribute: symbol(self._renamed(target), attribute))
            was["DependsOn"] = sorted(map(self._renamed, depends_on(before)))
            if was != {**new.evaluate(after), "DependsOn": sorted(depends_on(after))}:
                raise AwsError(f"Resource {name} does not match the existing resource: it cannot be modified")
        self.template = new

    def execute(self):
        stack, failing = self.stack, self.cloud.faults.failing
        self.state["ExecutionStatus"] = "EXECUTE_IN_PROGRESS"
        stack.token = None
        stack.set_status("UPDATE_IN_PROGRESS")
        yield
        if failing & set(self.renames.values()):
            failing.difference_update(self.renames.values())
            self.state.update(ExecutionStatus="ROLLBACK_IN_PROGRESS", ExecutionStatusReason="Internal failure")
            yield
            self.state["ExecutionStatus"] = "ROLLBACK_COMPLETE"
            stack.set_status("UPDATE_ROLLBACK_COMPLETE")
            return
        stack.owned = {self._renamed(name): owned for name, owned in stack.owned.items()}
        stack.template = self.template
        stack.outputs = stack.evaluate_outputs(self.template)
        self.state["ExecutionStatus"] = "EXECUTE_COMPLETE"
        # The stack comes to rest later than the refactor.
        yield
        yield
        stack.set_status("UPDATE_COMPLETE")


def _find(cloud, request):
    refactor = cloud.refactors.get(request["StackRefactorId"])
    if not refactor:
        raise AwsError("Stack refactor does not exist", "StackRefactorNotFoundException", 404)
    if refactor.state["ExecutionStatus"] == "AVAILABLE" and refactor.base is not refactor.stack.template:
        refactor.state["ExecutionStatus"] = "OBSOLETE"
    return refactor


def create_stack_refactor(cloud, request):
    identifier = f"refactor-{len(cloud.refactors)}"
    cloud.refactors[identifier] = Refactor(cloud, request)
    cloud.start(cloud.refactors[identifier].create())
    return {"StackRefactorId": identifier}


def describe_stack_refactor(cloud, request):
    return {"StackRefactorId": request["StackRefactorId"], **_find(cloud, request).state}


def list_stack_refactor_actions(cloud, request):
    return {"StackRefactorActions": _find(cloud, request).actions}


def execute_stack_refactor(cloud, request):
    refactor = _find(cloud, request)
    if refactor.state["ExecutionStatus"] != "AVAILABLE":
        raise AwsError(f"Stack refactor cannot be executed in status {refactor.state['ExecutionStatus']}")
    refactor.stack.require_rest()
    cloud.start(refactor.execute())
    discard_pending(cloud, refactor.stack)
    return {}


OPERATIONS = (create_stack_refactor, describe_stack_refactor, list_stack_refactor_actions, execute_stack_refactor)
