"""An in-memory Kubeflow Pipelines server that validates requests and responses against the API's Swagger spec."""

import json
import re
import threading
import uuid
from collections import defaultdict
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import yaml

_PAGE_SIZE = 2
_DEFAULT_SERVICE_ACCOUNT = "pipeline-runner"
_PYTHON_TYPES = {
    "STRING": str,
    "NUMBER_INTEGER": int,
    "NUMBER_DOUBLE": float,
    "BOOLEAN": bool,
    "LIST": list,
    "STRUCT": dict,
}


class FakeKfp(ThreadingHTTPServer):
    """A running server for the Swagger document `spec`.

    Attributes:
        records: The resources, by kind (such as `recurring_run`) and id.
        violations: The requests that did not conform to the spec.
        tokens: The Authorization headers of all requests.
        errors: By operation name, the HTTP statuses that it returns before it succeeds.
        states: The states that successive polls of a run return. The last one repeats.
        allowed_service_accounts: The API server's ALLOWEDSERVICEACCOUNTS.
        usable_service_accounts: Those on which the caller has the verb `use`, if `multi_user` is set.
    """

    def __init__(self, spec):
        super().__init__(("127.0.0.1", 0), _RequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.records = defaultdict(dict)
        self.violations = []
        self.tokens = set()
        self.errors = defaultdict(list)
        self.states = ["SUCCEEDED"]
        self.multi_user = False
        self.allowed_service_accounts = {"aihe-runner"}
        self.usable_service_accounts = {"aihe-runner"}
        self._graphs = {}
        self._spec = spec
        for definition in spec["definitions"].values():
            if "properties" in definition:
                definition.setdefault("additionalProperties", False)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def list_records(self, kind):
        return list(self.records[kind].values())

    def create_response(self, method, url, headers, raw_body):
        """Return the HTTP status and the JSON body for one request."""
        operation, path_parameters = self._find_operation(method, url.path)
        query, parameters = dict(parse_qsl(url.query)), operation.get("parameters", [])
        assert set(query) <= {parameter["name"] for parameter in parameters if parameter["in"] == "query"}, query
        body = self._parse_body(parameters, headers, raw_body)
        name = operation["operationId"].rpartition("_")[2]
        if self.errors[name]:
            return self.errors[name].pop(0), {"code": 13, "message": f"{name} is unavailable"}
        if name in ("CreateRun", "CreateRecurringRun") and (rejection := self._authorize_service_account(body)):
            return rejection
        response = self._perform_operation(name, path_parameters, query, body)
        if response is None:
            return 404, {"code": 5, "message": "Resource not found"}
        self._validate_json(response, operation["responses"]["200"]["schema"])
        return 200, response

    def _find_operation(self, method, path):
        for template, operations in sorted(self._spec["paths"].items(), key=lambda item: item[0].count("{")):
            pattern = re.sub(r"\{(?:\w+\.)?(\w+)}", r"(?P<\1>[^/:]+)", template)
            if method in operations and (match := re.fullmatch(pattern, path)):
                return operations[method], match.groupdict()
        raise AssertionError(f"The API has no {method} {path}.")

    def _parse_body(self, parameters, headers, raw_body):
        """Return the JSON body, or the first YAML document of an uploaded file, or None."""
        for parameter in parameters:
            if parameter["in"] == "body":
                body = json.loads(raw_body)
                self._validate_json(body, parameter["schema"])
                return body
            if parameter["in"] == "formData":
                message = message_from_bytes(f"Content-Type: {headers['Content-Type']}\n\n".encode() + raw_body)
                (part,) = message.get_payload()
                assert part.get_param("name", header="Content-Disposition") == parameter["name"]
                return next(yaml.load_all(part.get_payload(decode=True), yaml.CSafeLoader))
        return None

    def _validate_json(self, value, schema):
        if isinstance(value.get("max_concurrency"), int):  # Protobuf's JSON accepts an int64 as a number or a string.
            value = value | {"max_concurrency": str(value["max_concurrency"])}
        jsonschema.validate(value, schema | {"definitions": self._spec["definitions"]}, jsonschema.Draft4Validator)

    def _authorize_service_account(self, run):
        """Return the status and body with which KFP 2.18 rejects the run's service account, or None."""
        account = run.get("service_account", _DEFAULT_SERVICE_ACCOUNT)
        if account == _DEFAULT_SERVICE_ACCOUNT:
            return None
        prefix = "Failed to create a run due to service account authorization error"
        if account not in self.allowed_service_accounts:
            advice = "contact your administrator to configure the allowed service accounts"
            cause = f'Invalid input error: service account "{account}" is not allowed; {advice}'
            return 400, {"code": 3, "message": f"{prefix}: {cause}"}
        if self.multi_user and account not in self.usable_service_accounts:
            namespace = self.records["experiment"][run["experiment_id"]]["namespace"]
            fields = (
                f"Namespace:{namespace},Verb:use,Group:,Version:,Resource:serviceaccounts,Subresource:,Name:{account},"
            )
            cause = (
                f"User 'user@example.com' is not authorized with reason:  (request: &ResourceAttributes{{{fields}}})"
            )
            return 403, {"code": 7, "message": f"{prefix}: PermissionDenied: {cause}: Unauthorized access"}
        return None

    def _perform_operation(self, name, path_parameters, query, body):
        """Return the response of an operation such as `ListRecurringRuns`, or None if its resource does not exist."""
        verb, resource = re.fullmatch("([A-Z][a-z]+)(.*?)s?", name).groups()
        kind = re.sub("(?<!^)(?=[A-Z])", "_", resource).lower()
        if kind == "healthz":
            return {"multi_user": self.multi_user}
        if verb == "List":
            return self._create_page(kind, path_parameters | query)
        if verb == "Upload":
            return self._add_graph(kind, query, body)
        if verb == "Create":
            return self._add_record(kind, body if kind == "experiment" else self._validate_run(body))
        records, record_id = self.records[kind], path_parameters.get(f"{kind}_id")
        if record_id not in records:
            return None
        if verb == "Get":
            state = self.states.pop(0) if len(self.states) > 1 else self.states[0]
            tasks = [{"display_name": "ingest", "state": state}]
            return records[record_id] | {"state": state, "run_details": {"task_details": tasks}}
        if verb == "Delete":
            del records[record_id]
        else:
            records[record_id]["status"] = {"Enable": "ENABLED", "Disable": "DISABLED"}[verb]
        return {}

    def _add_graph(self, kind, query, graph):
        assert all(record["name"] != query["name"] for record in self.list_records(kind)), "The name already exists."
        fields = {"display_name": query["name"], "name": query["name"]}
        if "pipelineid" in query:
            fields["pipeline_id"] = query["pipelineid"]
        if "namespace" in query:
            fields["namespace"] = query["namespace"]
        record = self._add_record(kind, fields)
        self._graphs[record[f"{kind}_id"]] = graph
        return record

    def _validate_run(self, run):
        """Check a run or a recurring run against its pipeline, and return it with the fields that the server adds."""
        assert run["experiment_id"] in self.records["experiment"]
        graph = self._graphs[run["pipeline_version_reference"]["pipeline_version_id"]]
        definitions, values = graph["root"]["inputDefinitions"]["parameters"], run["runtime_config"]["parameters"]
        for name, value in values.items():
            assert isinstance(value, _PYTHON_TYPES[definitions[name]["parameterType"]]), name
        assert all(name in values or definition.get("isOptional") for name, definition in definitions.items())
        if "trigger" in run:
            assert len(run["trigger"]["cron_schedule"]["cron"].split()) == 6
            run |= {"status": f"{run['mode']}D", "max_concurrency": str(run["max_concurrency"])}
        return {"service_account": _DEFAULT_SERVICE_ACCOUNT} | run

    def _add_record(self, kind, fields):
        record_id = str(uuid.uuid4())
        self.records[kind][record_id] = fields | {f"{kind}_id": record_id}
        return self.records[kind][record_id]

    def _create_page(self, kind, query):
        filters = {key: query[key] for key in query.keys() & {"pipeline_id", "experiment_id", "namespace"}}
        assert filters or not self.multi_user, "A multi-user server needs a namespace."
        for predicate in json.loads(query.get("filter", '{"predicates": []}'))["predicates"]:
            assert predicate["operation"] in ("EQUALS", 1)
            filters[predicate["key"]] = predicate["stringValue"]
        matches = [record for record in self.list_records(kind) if filters.items() <= record.items()]
        if not matches:
            return {}
        start = int(query.get("page_token", 0))
        end = start + _PAGE_SIZE
        field = "recurringRuns" if kind == "recurring_run" else f"{kind}s"
        page = {field: matches[start:end], "total_size": len(matches)}
        if end < len(matches):
            page["next_page_token"] = str(end)
        return page


class _RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        raw_body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.tokens.add(self.headers.get("Authorization"))
        try:
            status, body = self.server.create_response(
                self.command.lower(), urlsplit(self.path), self.headers, raw_body
            )
        except Exception as error:
            self.server.violations.append(f"{self.command} {self.path}: {error!r}")
            status, body = 400, {"code": 3, "message": repr(error)}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass
