"""Lets Espalier play a simulator that is written in Python 3.8 or later.

    import espalier

    def start(seed, random, settings, team):
        return Forage(random)  # with agents, end_turn, result and perhaps draw

    espalier.serve(start)

Espalier puts this file on the path of the programs that it starts. It needs only the standard
library, so it can also be copied beside a simulator. Espalier's manual describes the rest.
"""

from __future__ import annotations

import bisect
import collections
import faulthandler
import functools
import inspect
import io
import json
import math
import os
import random as randomness
import re
import select
import signal
import sys
import threading
import time
import traceback
from typing import Any, Callable, NoReturn

PROTOCOL = 1
_MOST_PRINTED = 100
_NUMBERS = frozenset((int, float))
_SENT_AS_IS = frozenset((bool, int, float, str, type(None)))


class Task:
    """The last argument of a task's method. Each place in a tree keeps one, so it can hold state."""

    def __init__(self) -> None:
        self.is_starting = True
        self._outputs: dict[str, Any] | None = None

    def set(self, port: str, value: Any) -> None:
        """Writes one of the task's outputs."""
        self._outputs = {**(self._outputs or {}), port: value}


class _Breach(Exception):
    """The simulator does not keep the contract. `culprit` is the function or class to point at."""

    def __init__(self, message: str, culprit: Any = None) -> None:
        super().__init__(message)
        self.culprit = culprit


class _Stopped(BaseException):
    """Espalier has ended the program. It passes through a simulator's `except Exception`."""


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|-", "_", name).lower()


def _member(owner: Any, *names: str) -> Any:
    """A simulation or an agent may be an object or a dict."""
    for name in names:
        found = owner.get(name) if isinstance(owner, dict) else getattr(owner, name, None)
        if found is not None:
            return found
    return None


def _plain(value: Any) -> Any:
    """NumPy's values become Python's. Espalier refuses any other object where it does not belong."""
    return value.tolist() if hasattr(value, "tolist") else {"python": repr(value)}


def _nothing(*_arguments: Any) -> None:
    return None


@functools.lru_cache(maxsize=1024)
def _nameless(number: int) -> dict[str, int]:
    """All episodes share these, since hundreds of them at once outgrow the processor's cache."""
    return {"id": number}


class _Things(dict):
    """Numbers an episode's values of the world's own types, so that they come back as they left.

    It holds what is sent for each by its `id`, unless the episode is watched and names must be fresh.
    """

    __slots__ = ("numbered", "_numbers", "_is_watched")

    def __init__(self, is_watched: bool) -> None:
        self.numbered: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._is_watched = is_watched

    def sent(self, value: Any) -> Any:
        if type(value) in _SENT_AS_IS or isinstance(value, (int, float, str)):
            return value
        if id(value) in self:
            return self[id(value)]
        if getattr(value, "ndim", None) == 0:
            return value.tolist()
        try:
            key = (hash(value), value)
        except TypeError:
            key = id(value)
        number = self._numbers.setdefault(key, len(self.numbered))
        if number == len(self.numbered):
            self.numbered.append(value)
        if self._is_watched:
            return {"id": number, "name": _name_of(value, number)}
        # Only a value that is kept alive here has its id to itself.
        if self.numbered[number] is value:
            self[id(value)] = _nameless(number)
        return _nameless(number)

    def received(self, arguments: list[Any]) -> list[Any]:
        given = []
        for each in arguments:
            given.append(self.numbered[each["id"]] if type(each) is dict else each)
        return given

    def read(self, reads: list[Callable[[], Any]]) -> list[Any]:
        return [self.sent(read()) for read in reads]


def _name_of(value: Any, number: int) -> str:
    name = getattr(value, "name", None)
    if isinstance(name, str):
        return name
    has_words = type(value).__repr__ is not object.__repr__
    return repr(value)[:60] if has_words else f"{type(value).__name__} {number + 1}"


def _is_as_guessed(value: Any, guess: Any) -> bool:
    """Whether Espalier would read the same in both. To Python, True is 1, and -0.0 is 0."""
    if getattr(value, "ndim", None) == 0:
        value = value.tolist()
    if not isinstance(value, (int, float, str)) or value != guess:
        return False
    return isinstance(value, bool) == isinstance(guess, bool) and repr(value) != "-0.0"


class _Methods(dict):
    """One agent's methods, by their names in the vocabulary. Each is looked up once."""

    __slots__ = ("agent", "member", "functions", "reads", "tasks")

    def __init__(self, agent: Any, member: int, functions: dict[str, Any]) -> None:
        self.agent, self.member, self.functions = agent, member, functions
        self.reads: list[Callable[[], Any]] = []
        self.tasks: dict[int, Task] = collections.defaultdict(Task)

    def __missing__(self, name: str) -> Callable[..., Any]:
        role, snake = self.functions[name]
        found = _member(self.agent, name, snake)
        if not callable(found):
            if role not in ("can", "halt"):
                raise _Breach(f"The agent has no method called {name} or {snake}.", type(self.agent))
            found = _nothing
        if hasattr(found, "__code__") and found.__code__.co_flags & inspect.CO_COROUTINE:
            raise _Breach(f"{name} is async, but a turn cannot wait for it.", found)
        self[name] = (lambda task: _nothing(found(task))) if role == "halt" else found
        return self[name]

    def seen(self, name: str) -> Any:
        try:
            return self[name]()
        except Exception:
            # The tree may never ask for this one, or not at such a time.
            return None


def _figure(value: Any) -> float | None:
    """A reading that no tree asked for must not spoil the answer that it goes with."""
    try:
        return float(value) if math.isfinite(value) else None
    except (TypeError, ValueError, OverflowError):
        return None


class _Episode:
    __slots__ = ("id", "turn", "methods", "stream", "things", "simulation", "end_turn", "agents")

    def __init__(self, request: dict[str, Any]) -> None:
        self.id, self.turn = request["episode"], 0
        self.stream = randomness.Random(request["seed"])
        self.things = _Things(request["isWatched"])

    def part(self, *names: str) -> Any:
        found = _member(self.simulation, *names)
        if found is None:
            raise _Breach(f"What start returned has no {names[0]}.", type(self.simulation))
        return found

    def miss(self, value: Any, task: Task | None) -> dict[str, Any]:
        """What Espalier is told of a call that did not go as it guessed."""
        things = self.things
        miss = {"episode": self.id, "value": things.sent(value)}
        if task:
            if task._outputs:
                miss["outputs"] = {port: things.sent(each) for port, each in task._outputs.items()}
                task._outputs = None
            miss["readings"] = things.read(self.methods.reads)
        return miss


def _linked(table: dict[str, Any]) -> list[Any]:
    """The first row of each state. A call is a tuple that holds the rows after it, and an end is a state."""
    rows: list[Any] = []
    for row in table["rows"]:
        if "state" in row:
            rows.append(row["state"])
            continue
        given, task = row["arguments"], row.get("task") or {}
        only = given[0]["id"] if len(given) == 1 and type(given[0]) is dict else None
        cases = {kind: rows[at] for kind, at in row["next"].items()}
        use = task.get("place"), task.get("isStarting"), row.get("keep"), row.get("edges")
        rows.append((row["name"], given, only, *use, cases, cases.get("any")))
    return [rows[at] if at >= 0 else None for at in table["states"]]


def _filled(arguments: list[Any], kept: dict[Any, Any]) -> list[Any]:
    return [kept[each["id"]] if type(each) is dict else each for each in arguments]


def _kind_of(value: Any, edges: list[float] | None) -> str | None:
    """A table's name for an answer that is not a plain status or number."""
    if value is None:
        return "null"
    if getattr(value, "ndim", None) == 0:
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if not edges or not isinstance(value, (int, float)):
        return None
    return str(bisect.bisect_left(edges, value)) if value == value else "null"


class _Printed(io.TextIOBase):
    """Stands for standard output, and sends each line with the next answer, along with its place."""

    def __init__(self, server: _Server) -> None:
        self._server, self._line = server, ""
        self.buffer = sys.stderr.buffer

    def write(self, text: str) -> int:
        *lines, self._line = (self._line + text).split("\n")
        printed, caller = self._server.printed, sys._getframe(1)
        for line in lines[: _MOST_PRINTED - len(printed)]:
            printed.append(self._server.remark(line, caller.f_code.co_filename, caller.f_lineno))
        return len(text)


class _Server:
    def __init__(self, start: Callable[..., Any], episodes: int | None) -> None:
        self._start, self._capacity = start, episodes
        parameters = inspect.signature(start).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        offered = ("seed", "random", "settings", "team")
        self._wanted = [name for name in offered if takes_all or name in parameters]
        self._functions: dict[str, Any] = {}
        self._episodes: dict[int, _Episode] = {}
        self.current: _Episode | None = None
        self.printed: list[dict[str, Any]] = []

    def hello(self, request: dict[str, Any]) -> dict[str, Any]:
        for each in request["functions"]:
            self._functions[each["name"]] = (each["role"], _snake_case(each["name"]))
        limit = {"episodes": self._capacity} if self._capacity else {}
        return {"hello": PROTOCOL, "calls": True, "tables": True, **limit}

    def start(self, request: dict[str, Any]) -> dict[str, Any]:
        self.current = self._episodes[request["episode"]] = episode = _Episode(request)
        offered = {**request, "random": episode.stream.random}
        episode.simulation = self._start(**{name: offered[name] for name in self._wanted})
        if episode.simulation is None:
            raise _Breach("start returned None, but must return a simulation.", self._start)
        episode.end_turn = episode.part("end_turn", "endTurn")
        agents, lists = episode.part("agents"), request["readings"]
        if not isinstance(agents, (list, tuple)) or not agents:
            raise _Breach("agents must be a list, with an object for each member.", self._start)
        episode.agents = [_Methods(agent, member, self._functions) for member, agent in enumerate(agents)]
        for member, methods in enumerate(episode.agents):
            methods.reads = [methods[name] for name in lists[min(member, len(lists) - 1)]]
        episode.turn, episode.methods = 1, episode.agents[0]
        return {"agents": len(agents), "readings": episode.things.read(episode.methods.reads)}

    # The next four loops are most of a run's time, so they are written out flat.

    def values(self, group: dict[str, Any], stopped: set[int]) -> list[Any]:
        """Answers a group of calls that has no guess."""
        episodes, name, values = self._episodes, group["name"], []
        for entry in group["for"]:
            number, value = entry[0], None
            if number not in stopped:
                self.current = episode = episodes[number]
                if len(entry) == 2:
                    only = entry[1]
                    if type(only) is dict:
                        only = episode.things.numbered[only["id"]]
                    value = episode.methods[name](only)
                else:
                    value = episode.methods[name](*episode.things.received(entry[1:]))
                if type(value) not in _SENT_AS_IS:
                    value = episode.things.sent(value)
            values.append(value)
        return values

    def misses(self, group: dict[str, Any], stopped: set[int]) -> list[Any]:
        """Makes a group of calls, and stops each episode whose call does not answer as was guessed."""
        episodes, name, guess, misses = self._episodes, group["name"], group["guess"], []
        use = group.get("task")
        place, is_starting = (use["place"], use["isStarting"]) if use else (None, None)
        kind, task = str if isinstance(guess, str) else None, None
        for entry in group["for"]:
            number = entry[0]
            if number in stopped:
                continue
            self.current = episode = episodes[number]
            methods = episode.methods
            if not use:
                value = methods[name](*episode.things.received(entry[1:]))
            else:
                task = methods.tasks[place]
                task.is_starting = is_starting
                if len(entry) == 1:
                    value = methods[name](task)
                elif len(entry) == 2:
                    only = entry[1]
                    if type(only) is dict:
                        only = episode.things.numbered[only["id"]]
                    value = methods[name](only, task)
                else:
                    value = methods[name](*episode.things.received(entry[1:]), task)
            if type(value) is kind and value == guess or value is guess or _is_as_guessed(value, guess):
                if not (use and task._outputs):
                    continue
            stopped.add(number)
            misses.append(episode.miss(value, task))
        return misses

    def act(self, entries: list[list[Any]], stopped: set[int]) -> list[Any]:
        episodes, answers = self._episodes, []
        for steps in entries:
            number = steps.pop(0)
            if number in stopped:
                answers.append(None)
                continue
            self.current = episode = episodes[number]
            methods = episode.methods
            for step in steps:
                if type(step) is str:
                    methods[step]()
                else:
                    methods[step[0]](*episode.things.received(step[1:]))
            agents = episode.agents
            if len(agents) == 1 or methods is agents[-1]:
                if episode.end_turn():
                    answers.append(None)
                    continue
                episode.turn += 1
                methods = episode.methods = agents[0]
            else:
                methods = episode.methods = agents[methods.member + 1]
            readings = []
            for read in methods.reads:
                value = read()
                if type(value) not in _SENT_AS_IS:
                    value = episode.things.get(id(value)) or episode.things.sent(value)
                readings.append(value)
            answers.append(readings)
        return answers

    def play(self, entry: dict[str, Any], table: list[Any], until: float) -> dict[str, Any]:
        """Plays an episode's turns by a state table, for as long as there is time."""
        self.current = episode = self._episodes[entry["episode"]]
        states, end_turn, first, clock = entry["states"], episode.end_turn, episode.turn, time.monotonic
        members, kept = list(enumerate(episode.agents)), {}
        for episode.turn in range(first, first + entry["turns"]):
            if clock() > until:
                return {"turns": episode.turn - first, "states": states}
            for member, methods in members:
                row = table[states[member]]
                while type(row) is tuple:
                    name, given, only, place, is_starting, keep, edges, cases, other = row
                    if place is None:
                        if only is not None:
                            value = methods[name](kept[only])
                        else:
                            value = methods[name](*_filled(given, kept)) if given else methods[name]()
                    else:
                        task = methods.tasks[place]
                        task.is_starting = is_starting
                        if only is not None:
                            value = methods[name](kept[only], task)
                        else:
                            ask = methods[name]
                            value = ask(*_filled(given, kept), task) if given else ask(task)
                        if task._outputs:
                            return {"isLost": True}
                    if other is not None and (value is not None or keep is None):
                        row, kept[keep] = other, value
                    elif edges and type(value) in _NUMBERS and value == value:
                        row = cases.get(str(bisect.bisect_left(edges, value)))
                    elif place is not None and isinstance(value, str):
                        row = cases.get(value)
                    else:
                        row = cases.get(_kind_of(value, edges))
                if row is None:
                    return {"isLost": True}
                states[member] = row
            if end_turn():
                return {"turns": episode.turn + 1 - first, "states": None}
        return {"turns": entry["turns"], "states": states}

    def play_all(self, request: dict[str, Any]) -> list[Any]:
        tables = [_linked(table) for table in request["tables"]]
        until = time.monotonic() + request["seconds"]
        return [self.play(each, tables[each["table"]], until) for each in request["play"]]

    def end(self, numbers: list[int], names: list[str]) -> dict[str, Any]:
        results, last = [], []
        for number in numbers:
            self.current = episode = self._episodes.pop(number)
            results.append(episode.part("result")())
            last.append([_figure(episode.agents[0].seen(name)) for name in names])
        return {"end": results, "last": last}

    def look(self, request: dict[str, Any]) -> dict[str, Any]:
        self.current = episode = self._episodes[request["episode"]]

        # Looking must not use up the episode's random numbers.
        state = episode.stream.getstate()
        try:
            names, draw = request["readings"], _member(episode.simulation, "draw")
            readings = [[methods.seen(name) for name in names] for methods in episode.agents]
            return {"readings": readings, "shapes": draw() if draw and request["draw"] else None}
        finally:
            episode.stream.setstate(state)

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        self.current = None
        if "hello" in request:
            return self.hello(request)
        if "look" in request:
            return self.look(request["look"])
        stopped: set[int] = set()
        return {
            **(self.end(request["end"], request.get("last", [])) if "end" in request else {}),
            "start": [self.start(each) for each in request.get("start", ())],
            "calls": [
                (self.misses if "guess" in group else self.values)(group, stopped)
                for group in request.get("calls", ())
            ],
            "act": self.act(request.get("act", ()), stopped),
            "play": self.play_all(request) if "play" in request else [],
        }

    def remark(self, message: str, file: str | None, line: int | None) -> dict[str, Any]:
        episode = self.current
        when = {"episode": episode.id, "turn": episode.turn} if episode else {}
        return {"message": message, "file": file, "line": line, **when}

    def failure(self, error: BaseException) -> dict[str, Any]:
        """The innermost place in the simulator's own code, rather than in a library or here."""
        if isinstance(error, _Breach):
            try:
                place = inspect.getsourcefile(error.culprit), inspect.getsourcelines(error.culprit)[1]
            except (OSError, TypeError):
                place = None, None
            return self.remark(str(error), *place)
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
        installed = (os.path.dirname(os.__file__), "<")
        own = [
            each
            for each in frames
            if not each.filename.startswith(installed) and "-packages" not in each.filename
        ]
        place = next(((each.filename, each.lineno) for each in reversed(own or frames)), (None, None))
        return self.remark(f"{type(error).__name__}: {error}", *place)


def _take_streams() -> tuple[Any, Any]:
    """Keeps the standard streams for the protocol, out of reach of prints and of native code."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _end_with_espalier(requests: Any) -> None:
    """If Espalier is killed, a simulator that is stuck would never notice that its input had closed."""
    closing = select.poll()
    closing.register(requests, select.POLLHUP)
    closing.poll()
    time.sleep(1)
    os.kill(0 if os.getpgrp() == os.getpid() else os.getpid(), signal.SIGKILL)


def _stop(_signal: int, _frame: Any) -> NoReturn:
    raise _Stopped()


def serve(start: Callable[..., Any], episodes: int | None = None) -> None:
    """Plays episodes for Espalier until it has no more.

    `start` is given whichever of `seed`, `random`, `settings` and `team` it names. Many episodes are
    under way at once, unless `episodes` limits their number.
    """
    if _STREAMS is None and sys.stdin.isatty():
        sys.exit("This is a simulator, which Espalier starts. Try: espalier eval TREE")
    requests, answers = _STREAMS or _take_streams()
    server = _Server(start, episodes)
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_plain).encode
    decode = json.JSONDecoder().decode
    sys.stdout.flush()
    sys.stdout = _Printed(server)
    signal.signal(signal.SIGTERM, _stop)
    is_stopped = False
    try:
        for line in requests:
            try:
                text = encode(server.answer(decode(line.decode())))
            except (Exception, SystemExit, _Stopped) as error:
                is_stopped = isinstance(error, _Stopped)
                text = encode({"error": server.failure(error)})
            if server.printed:
                text = f'{text[:-1]},"printed":{encode(server.printed)}}}'
                server.printed = []
            answers.write(f"{text}\n".encode())
            answers.flush()
            if is_stopped:
                return
    except (_Stopped, BrokenPipeError):
        return


# This happens on import, so that what the simulator prints as it loads does no harm either.
_STREAMS = _take_streams() if os.environ.pop("ESPALIER_PROTOCOL", None) else None
if _STREAMS:
    faulthandler.enable(all_threads=False)
    if hasattr(select, "poll"):
        threading.Thread(target=_end_with_espalier, args=_STREAMS[:1], daemon=True).start()
