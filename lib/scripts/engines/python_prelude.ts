// What Python runs once, before its memory is saved. `run()` then runs each script.

/** The file descriptor of the host. Writing a call to it returns the size of the answer, which is then read. */
export const HOST_FD = 1000;

export const PRELUDE = String.raw`
import builtins, gc, os, sys, _signal
import json, re  # The library is compiled as it is imported, and most rules need these.
from collections import deque
from itertools import repeat
from os import read, write, _exit

# A script's changes to the builtins and to json must not reach the code below.
__builtins__ = dict(vars(builtins))
encode, decode = json.JSONEncoder().encode, json.JSONDecoder().raw_decode
types, UNREAD = {}, object()
spare = bytearray(1 << 20)

def host(*call):
    size = write(${HOST_FD}, encode(call).encode())
    return read(${HOST_FD}, size).decode() if size else ""

def ask(*call):
    return decode(host(*call))[0]

class View:
    __slots__ = ("_handle",)
    def keys(self):
        return list(self._fields)
    def items(self):
        return [(field, self[field]) for field in self._fields]
    def get(self, field, default=None):
        value = self[field] if field in self._fields else None
        return default if value is None else value
    def __iter__(self):
        return iter(self._fields)
    def __contains__(self, field):
        return field in self._fields
    def __getattr__(self, field):
        raise AttributeError(f'write {self._kind}["{field}"] to read a field')
    def __repr__(self):
        return repr({field: self[field] for field, link in self._fields.items() if not link})

def to_views(kind, value):
    cls, known = types[kind]
    many = type(value) is list
    last = max(value, default=-1) if many else value
    if last >= len(known):
        # Made a thousand at a time, and by map, so that no bytecode runs for each view.
        handles = range(len(known), last + 1000)
        views = list(map(object.__new__, repeat(cls, len(handles))))
        deque(map(View._handle.__set__, views, handles), 0)
        known += views
    return [known[handle] for handle in value] if many else known[value]

def define(kind, fields):
    columns = {field: [] for field in fields}
    def fill(field, handle):
        first, values, positions = ask("read", kind, field, handle)
        column, link, end = columns[field], fields[field], first + len(positions)
        if link:
            values = [None if value is None else to_views(link, value) for value in values]
        if len(column) < end:
            column += [UNREAD] * (2 * end - len(column))
        column[first:end] = [values[position] for position in positions]
        return column[handle]
    def get_item(self, field):
        try:
            value = columns[field][self._handle]
        except IndexError:
            value = UNREAD
        return fill(field, self._handle) if value is UNREAD else value
    types[kind] = type(kind, (View,), {"__slots__": (), "_kind": kind, "_fields": fields, "__getitem__": get_item}), []

def report(code, message, node=None):
    kind, handle = (node._kind, node._handle) if isinstance(node, View) else ("" if node is None else "other", 0)
    code, message = (text if isinstance(text, str) else 0 for text in (code, message))
    if refusal := host("report", code, message, kind, handle):
        raise TypeError(refusal)

def to_plain(value):
    if isinstance(value, View):
        return value["reference"] if "reference" in value else dict(value.items())
    if isinstance(value, (set, frozenset)):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")

encode_values = json.JSONEncoder(default=to_plain, allow_nan=False).encode

def call(name, *values, **options):
    refusal, kind, handles = ask("call", name, encode_values([*values, options] if options else values))
    if refusal:
        raise ValueError(refusal)
    return to_views(kind, handles) if kind else None

def stop(_, frame):
    while frame and frame.f_code.co_filename != "script":
        frame = frame.f_back
    host("fail", "", frame and frame.f_lineno or 0)
    _exit(1)  # A script could catch an exception.

def fail(error):
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == "script":
            line = trace.tb_lineno
        trace = trace.tb_next
    text = error
    if isinstance(error, SyntaxError) and error.filename == "script":
        line, text = error.lineno, error.msg
    try:
        text = str(text)
    except Exception:
        text = ""
    host("fail", type(error).__name__ + (text and ": " + text), line or 0)

def run():
    global spare
    start = ask("start")
    for kind, fields in start["fields"].items():
        define(kind, fields)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__builtins__, main.report = builtins, report
    main.context = start["context"] | {name: to_views("model", handles) for name, handles in start["links"].items()}
    for name in set(start["commands"]) - {"finish"}:
        setattr(main, name, lambda *values, _name=name, **options: call(_name, *values, **options))
    try:
        try:
            exec(compile(ask("source"), "script", "exec"), vars(main))
        except SystemExit as leaving:
            if leaving.code:
                raise
        if start["commands"]:
            call("finish", vars(main).get("result"))
    except BaseException as error:
        spare = None  # makes room to word a lack of memory
        fail(error)

os.environ.clear()
sys.modules["_ctypes"] = None  # It calls through JavaScript, so it could only end the interpreter.
_signal.signal(_signal.SIGINT, stop)
# Views never become garbage, and each collection would visit them.
gc.freeze()
gc.set_threshold(100_000)
`;
