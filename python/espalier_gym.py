"""Makes a Gymnasium environment a simulator for Espalier.

    import espalier_gym

    espalier_gym.serve("CartPole-v1", readings=["X", "Speed", "Angle", "Spin"], actions=["Left", "Right"])

Run with an environment's id, it prints what `espalier new gym` needs to write a vocabulary.
"""

from __future__ import annotations

import json
import sys
from functools import partial
from typing import Any, Sequence

import espalier

try:
    import gymnasium
    import numpy
    from gymnasium import spaces
except ModuleNotFoundError as error:
    sys.exit(
        f"{error}. Install Gymnasium with: {sys.executable} -m pip install gymnasium\n"
        'Or give the path of a Python that has it in the vocabulary\'s "command".'
    )

_SETTINGS_KEPT = 64


def _numbers(observation: Any) -> list[float]:
    if isinstance(observation, numpy.ndarray):
        return observation.ravel().tolist()
    if isinstance(observation, dict):
        return _numbers([observation[key] for key in sorted(observation)])
    if isinstance(observation, (list, tuple)):
        return [number for part in observation for number in _numbers(part)]
    return [float(observation)]


class _Episode:
    def __init__(self, spare: list[Any], env: Any, seed: int, readings: Sequence[str], actions: Sequence[str]) -> None:
        self._spare, self._env, space = spare, env, env.action_space
        self._seen = _numbers(env.reset(seed=seed)[0])
        self._reward, self._steps, self._terminated = 0.0, 0, False
        agent = {name: partial(self._read, place) for place, name in enumerate(readings)}
        if isinstance(space, spaces.Discrete):
            self._action = first = int(space.start)
            agent.update({name: partial(self._choose, first + place) for place, name in enumerate(actions)})
        else:
            self._apply(*numpy.zeros(space.low.size))
            agent[actions[0]] = self._apply
        self.agents = [agent]

    def _read(self, place: int) -> float:
        return self._seen[place]

    def _choose(self, action: int) -> None:
        self._action = action

    def _apply(self, *amounts: float) -> None:
        space = self._env.action_space
        self._action = numpy.array(amounts).reshape(space.shape).clip(space.low, space.high).astype(space.dtype)

    def end_turn(self) -> bool:
        """An environment cannot wait, so a turn with no action repeats the last."""
        observation, reward, self._terminated, truncated, _ = self._env.step(self._action)
        self._seen = _numbers(observation)
        self._reward += float(reward)
        self._steps += 1
        return self._terminated or truncated

    def result(self) -> dict[str, Any]:
        self._spare.append(self._env)
        outcome = "terminated" if self._terminated else "truncated"
        return {"fitness": self._reward, "outcome": outcome, "steps": self._steps}


def serve(env_id: str, readings: Sequence[str], actions: Sequence[str]) -> None:
    """`readings` names the numbers of an observation, in order.

    `actions` names each of a discrete space's, or is the one action that takes a continuous space's
    numbers. A scenario's settings are passed to `gymnasium.make`.
    """
    # Making an environment takes longer than a short episode does, so they are used again.
    spares: dict[str, list[Any]] = {}

    def start(seed: int, settings: dict[str, Any]) -> _Episode:
        key = repr(settings)
        # A scenario with ranges gives each episode other settings, so only the latest are kept.
        if key not in spares and len(spares) >= _SETTINGS_KEPT:
            for env in spares.pop(next(iter(spares))):
                env.close()
        spare = spares.setdefault(key, [])
        env = spare.pop() if spare else gymnasium.make(env_id, disable_env_checker=True, **settings)
        return _Episode(spare, env, seed, readings, actions)

    espalier.serve(start)


def _ranges(space: spaces.Space) -> list[list[float] | None]:
    if isinstance(space, spaces.Dict):
        return [each for key in sorted(space.spaces) for each in _ranges(space[key])]
    if isinstance(space, spaces.Tuple):
        return [each for part in space.spaces for each in _ranges(part)]
    if isinstance(space, spaces.Discrete):
        lows, highs = [space.start], [space.start + space.n - 1]
    elif isinstance(space, spaces.MultiDiscrete):
        lows, highs = space.start.ravel(), (space.start + space.nvec - 1).ravel()
    elif isinstance(space, spaces.MultiBinary):
        return [[0, 1]] * int(numpy.prod(space.shape))
    elif isinstance(space, spaces.Box):
        lows, highs = space.low.ravel(), space.high.ravel()
    else:
        raise ValueError(f"Its observations hold a {type(space).__name__}, and a tree can read only numbers.")
    # Some environments write "no bound" as the largest float.
    return [
        [float(f"{low:.4g}"), float(f"{high:.4g}")] if -1e30 < low < high < 1e30 else None
        for low, high in zip(lows, highs)
    ]


def describe(env_id: str) -> dict[str, Any]:
    env = gymnasium.make(env_id)
    space = env.action_space
    if not isinstance(space, (spaces.Discrete, spaces.Box)):
        raise ValueError(f"Its actions are a {type(space).__name__}, and only Discrete and Box are supported.")
    return {
        "id": env.spec.id,
        "readings": _ranges(env.observation_space),
        "actions": int(space.n) if isinstance(space, spaces.Discrete) else _ranges(space),
        "turns": env.spec.max_episode_steps,
        "threshold": env.spec.reward_threshold,
    }


if __name__ == "__main__":
    print(json.dumps(describe(sys.argv[1])))
