"""A forager on a square whose edges wrap round. Each function of world.json is a method of Forager."""

from __future__ import annotations

from typing import Any, Callable

import espalier

SIGHT = 5


class Forager:
    def __init__(self, size: int, food: set[tuple[int, int]]) -> None:
        self.size, self.food = size, food
        self.x, self.y, self.dx, self.dy = 0, 0, 1, 0
        self.stored, self.eaten = 30, 0

    def cell_at(self, dx: int, dy: int) -> tuple[int, int]:
        return (self.x + dx) % self.size, (self.y + dy) % self.size

    def sees(self, dx: int, dy: int) -> bool:
        for steps in range(1, SIGHT + 1):
            if self.cell_at(steps * dx, steps * dy) in self.food:
                return True
        return False

    # A reading returns its value, and changes nothing. FoodAhead may be spelt so, or as here.
    def food_ahead(self) -> bool:
        return self.sees(self.dx, self.dy)

    def food_on_left(self) -> bool:
        return self.sees(self.dy, -self.dx)

    def food_on_right(self) -> bool:
        return self.sees(-self.dy, self.dx)

    def energy(self) -> int:
        return self.stored

    # An action is called when its step is carried out.
    def move(self) -> None:
        self.x, self.y = cell = self.cell_at(self.dx, self.dy)
        if cell in self.food:
            self.food.remove(cell)
            self.eaten += 1
            self.stored += 6

    def turn_left(self) -> None:
        self.dx, self.dy = self.dy, -self.dx

    def turn_right(self) -> None:
        self.dx, self.dy = -self.dy, self.dx


class Episode:
    """Many are under way at once, so keep all of an episode's state in here."""

    def __init__(self, random: Callable[[], float], settings: dict[str, Any], team: int) -> None:
        # Take all randomness from `random`, so that a seed always gives the same episode.
        self.size = size = settings["size"]
        self.food = {(int(random() * size), int(random() * size)) for _ in range(settings["food"])}
        self.agents = [Forager(size, self.food) for _ in range(team)]
        self.survived = 0

    def end_turn(self) -> bool:
        """After all have acted. True ends the episode."""
        self.survived += 1
        for forager in self.agents:
            forager.stored -= 1
        return not self.food or any(forager.stored <= 0 for forager in self.agents)

    def result(self) -> dict[str, float]:
        """Any numbers besides the fitness become measures."""
        return {"fitness": sum(each.eaten for each in self.agents), "survived": self.survived}

    def draw(self) -> list[dict[str, Any]]:
        """Without this, a replay plots the readings."""
        side = {"width": self.size, "height": self.size}
        shapes = [{"shape": "rect", "x": -0.5, "y": -0.5, **side, "stroke": "gray"}]
        for x, y in sorted(self.food):
            shapes.append({"shape": "circle", "x": x, "y": y, "radius": 0.25, "fill": "seagreen"})
        for each in self.agents:
            x, y, dx, dy = each.x, each.y, each.dx, each.dy
            points = [
                [x + dx / 2, y + dy / 2],
                [x - (dx + dy) / 3, y - (dy - dx) / 3],
                [x - (dx - dy) / 3, y - (dy + dx) / 3],
            ]
            shapes.append({"shape": "polygon", "points": points, "fill": "orangered"})
        return shapes


if __name__ == "__main__":
    espalier.serve(Episode)
