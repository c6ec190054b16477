"""Plays a Python world with a tree's decisions written out as Python, and prints its turns a second."""

import json
import random
import sys
import time


def forager(episodes):
    from simulator import Episode

    played = 0
    for seed in range(episodes):
        episode = Episode(random.Random(seed).random, {"size": 16, "food": 20}, 1)
        agent = episode.agents[0]
        for _ in range(200):
            if agent.food_ahead():
                agent.move()
            elif agent.food_on_left():
                agent.turn_left()
            elif agent.food_on_right():
                agent.turn_right()
            else:
                agent.move()
            played += 1
            if episode.end_turn():
                break
        episode.result()
    return played


def sentinel(episodes, reach=None):
    """With a `reach`, the guard chases only a thief who is nearer than that."""
    from sentinel import Yard

    played = 0
    for seed in range(episodes):
        yard = Yard(random.Random(seed).random, {"thieves": 12, "thiefSpeed": 3, "sight": 14}, 1)
        guard = yard.agents[0]
        for _ in range(2000):
            thief = guard.nearest_thief()
            is_near = thief is not None and (reach is None or guard.distance_to(thief) < reach)
            if not is_near or guard.chase(thief, None) == "FAILURE":
                if guard.stamina() < 60:
                    guard.rest(None)
                else:
                    guard.walk_to(guard.next_vault(), None)
            played += 1
            if yard.end_turn():
                break
        yard.result()
    return played


def wary(episodes):
    return sentinel(episodes, reach=10)


def cartpole(episodes):
    played = 0
    for seed in range(episodes):
        seen, _ = ENV.reset(seed=seed)
        over = False
        while not over:
            seen, _, terminated, truncated, _ = ENV.step(int(seen[2] + seen[3] > 0))
            over = terminated or truncated
            played += 1
    return played


if sys.argv[1] == "cartpole":
    import gymnasium

    ENV = gymnasium.make("CartPole-v1")
began = time.perf_counter()
turns = globals()[sys.argv[1]](int(sys.argv[2]))
print(json.dumps({"turnsPerSecond": turns / (time.perf_counter() - began)}))
