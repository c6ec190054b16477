"""The world of examples/sentinel in Python, without its drawing."""

import math

import espalier

TURN_SECONDS = 0.25
RADIUS = 20
WALK, SPRINT, REACH = 2, 5, 1
RESTING, WALKING, SPRINTING = 14, 2, -14


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y


def on_circle(radius, turns):
    return Point(radius * math.cos(2 * math.pi * turns), radius * math.sin(2 * math.pi * turns))


MIDDLE = Point(0, 0)
VAULTS = [on_circle(8, (place + 0.5) / 4) for place in range(4)]


def distance(a, b):
    return math.hypot(a.x - b.x, a.y - b.y)


def advance(who, to, speed):
    step, way = speed * TURN_SECONDS, distance(who, to)
    share = 1 if step >= way else step / way
    who.x += share * (to.x - who.x)
    who.y += share * (to.y - who.y)
    return share == 1


class Thief:
    def __init__(self, gap, vault):
        self.x, self.y, self.gap, self.vault, self.has_gold = gap.x, gap.y, gap, vault, False


class Guard:
    def __init__(self, yard):
        self.yard, self.x, self.y, self.breath, self.next, self.has_acted = yard, 0, 0, 100, 0, False

    def stamina(self):
        return self.breath

    def nearest_thief(self):
        return self.nearest(self.yard.thieves)

    def robber(self):
        return self.nearest([thief for thief in self.yard.thieves if thief.has_gold])

    def distance_to(self, thief):
        return distance(self, thief)

    def middle(self):
        return MIDDLE

    def next_vault(self):
        return VAULTS[self.next]

    def walk_to(self, place, task):
        if not self.act(WALKING) or not advance(self, place, WALK):
            return "RUNNING"
        if place is VAULTS[self.next]:
            self.next = (self.next + 1) % len(VAULTS)
        return "SUCCESS"

    def chase(self, thief, task):
        if self.breath == 0 or thief not in self.yard.thieves:
            return "FAILURE"
        if self.act(SPRINTING):
            advance(self, thief, SPRINT)
        if distance(self, thief) > REACH:
            return "RUNNING"
        self.yard.thieves.remove(thief)
        self.yard.caught += 1
        return "SUCCESS"

    def rest(self, task):
        if self.breath == 100:
            return "SUCCESS"
        self.act(RESTING)
        return "RUNNING"

    def nearest(self, thieves):
        found, least = None, self.yard.sight
        for thief in thieves:
            way = distance(self, thief)
            if way <= least:
                found, least = thief, way
        return found

    def act(self, rate):
        if self.has_acted:
            return False
        self.breath = max(0, min(100, self.breath + rate * TURN_SECONDS))
        self.has_acted = True
        return True


class Yard:
    def __init__(self, random, settings, team):
        self.random, self.expected = random, settings["thieves"]
        self.speed, self.sight = settings["thiefSpeed"], settings["sight"]
        self.thieves, self.arrived, self.caught, self.stolen = [], 0, 0, 0
        self.agents = [Guard(self) for _ in range(team)]

    def end_turn(self):
        for guard in self.agents:
            guard.has_acted = False
        if self.arrived < self.expected and self.random() < TURN_SECONDS / 5:
            self.arrived += 1
            self.thieves.append(Thief(on_circle(RADIUS, self.random()), VAULTS[int(self.random() * 4)]))
        for thief in self.thieves[:]:
            if advance(thief, thief.gap if thief.has_gold else thief.vault, self.speed):
                if thief.has_gold:
                    self.thieves.remove(thief)
                    self.stolen += 1
                thief.has_gold = True
        return self.arrived == self.expected and not self.thieves

    def result(self):
        outcome = "robbed" if self.stolen else "safe"
        return {"fitness": self.stolen, "caught": self.caught, "outcome": outcome}


if __name__ == "__main__":
    espalier.serve(Yard)
