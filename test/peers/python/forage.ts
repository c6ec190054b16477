import { folderWith } from '#test/support/folders';
import { forageFiles } from '#test/support/own-world';

export const PYTHON = process.env.PEER_PYTHON!;

/** The world of `FORAGE_MODULE`, with names in both spellings. */
const FORAGE_PYTHON = `import espalier


class Bush:
    def __init__(self, at, food):
        self.at, self.food = at, food


class Forager:
    def __init__(self, world, at):
        self.world, self.bushes, self.at, self.stored = world, world.bushes, at, 20

    def food_here(self):
        return self.bushes[self.at].food > 0

    def Energy(self):
        return self.stored

    def next_bush(self):
        return next((bush for bush in self.bushes if bush.food and bush.at != self.at), None)

    def distance_to(self, bush):
        return (bush.at - self.at) % len(self.bushes)

    def move(self):
        self.at = (self.at + 1) % len(self.bushes)
        self.stored -= 1

    def can_eat(self):
        return self.food_here()

    def eat(self):
        self.world.eaten += self.bushes[self.at].food
        self.bushes[self.at].food = 0
        self.stored += 3

    def walk(self, bush, task):
        task.steps = 0 if task.is_starting else task.steps + 1
        task.set("steps", task.steps)
        if bush.at == self.at:
            return "SUCCESS"
        self.move()
        return "RUNNING"

    def halt_walk(self, task):
        self.world.halts += 1


class World:
    def __init__(self, seed, settings, team):
        self.seed, self.length, self.turn, self.eaten, self.halts = seed, settings["length"], 0, 0, 0
        self.bushes = [Bush(at, (seed >> (at % 24)) % 2) for at in range(settings["cells"])]
        self.agents = [Forager(self, member) for member in range(team)]

    def end_turn(self):
        self.turn += 1
        return self.turn >= self.length or (self.turn > 5 and not any(bush.food for bush in self.bushes))

    def result(self):
        return {"fitness": self.eaten - self.turn / 100, "eaten": self.eaten, "halts": self.halts}

    def draw(self):
        return [{"shape": "circle", "x": bush.at, "y": 0, "radius": 0.4} for bush in self.bushes if bush.food]


espalier.serve(World)
`;

export function pythonFolder(simulator = {}): string {
  const files = forageFiles('program', {
    simulator: { command: [PYTHON, 'forage.py'], ...simulator },
  });
  return folderWith({ ...files, 'forage.py': FORAGE_PYTHON });
}
