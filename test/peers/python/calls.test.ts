import { expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { expectSameLedgers, ledgerFolder } from '#test/support/ledger-world';
import { serveWorld } from '#test/support/own-service';
import { edit } from '#test/support/own-world';

import { PYTHON, pythonFolder } from './forage';

/** The world of `ledgerFolder`. Some of its answers are NumPy's, or floats where a guess is whole. */
const LEDGER_PYTHON = `import espalier, numpy


class Agent:
    def __init__(self, world, member):
        self.w, self.member = world, member

    def calm(self): return self.w.state % 5 > 0
    def level(self): return self.w.state % 4
    def here(self): return [*self.w.spots, None][self.w.state % 4]
    def is_open(self, amount): return self.w.note(1, amount) or numpy.bool_((self.w.state + amount) % 4)
    def height(self, spot): return self.w.note(2, spot[0]) or float(2 if self.w.state % 7 else spot[0])
    def beside(self, spot): return self.w.note(3, spot[0]) or ((spot[0] + self.w.state) % 3,)
    def can_step(self): return self.w.state % 6 > 0
    def step(self): self.w.change(4, self.member)
    def can_push(self, amount): return self.w.note(5, amount) or self.w.state % 7 > 0
    def push(self, amount): self.w.change(6, amount)
    def work(self, task): return self.w.run(7, task, self.member)
    def halt_work(self, task): return self.w.change(8, task.ticks) or "ignored"
    def visit(self, spot, task): return self.w.run(9, task, spot[0])

    def count(self, task):
        if self.w.state % 3 == 0:
            task.set("amount", self.w.state % 4)
        return self.w.run(10, task)

    def halt_count(self, task):
        self.w.change(11)
        task.set("amount", 3)


class World:
    def __init__(self, seed, team):
        self.state, self.ledger, self.turn, self.spots = seed % 65521, 0, 0, [(0,), (1,), (2,)]
        self.agents = [Agent(self, member) for member in range(team)]

    def note(self, *parts):
        for part in parts:
            self.ledger = (self.ledger * 31 + part + 1) % 1000000007

    def change(self, *parts):
        self.note(*parts)
        self.state = (self.state * 75 + parts[0] + 74) % 65521

    def run(self, kind, task, *parts):
        task.ticks = getattr(task, "ticks", 0) + 1
        self.change(kind, task.is_starting, task.ticks, *parts)
        return "RUNNING" if self.state % 8 < 5 else "SUCCESS" if self.state % 8 < 7 else "FAILURE"

    def end_turn(self):
        self.change(12)
        self.turn += 1
        return self.turn > 5 and self.state % 16 == 0

    def result(self):
        return {"fitness": self.ledger}


espalier.serve(World)
`;

test('Python gets just the calls that a module does, in their order, from random task trees', async () => {
  const folder = ledgerFolder({ command: [PYTHON, 'ledger.py'] }, { 'ledger.py': LEDGER_PYTHON });
  await expectSameLedgers(serveWorld(folder), serveWorld(ledgerFolder()), 80, 100);
});

const SEED = episodeSeed(1, 150);
const NOW = `self.world.seed == ${SEED} and self.world.turn == 2`;

test.each([
  ['raises', `1 / (not (${NOW}))`, 'ZeroDivisionError: '],
  ['loops for ever', `while ${NOW}: pass`, 'stopped after 2 s '],
])(
  'a task that %s among many is reported by its line, seed and turn',
  async (_what, faulty, message) => {
    const folder = pythonFolder({ timeout: 2 });
    const line = edit(folder, 'forage.py', 'task.set("steps", task.steps)', faulty);
    await expect(
      serveWorld(folder).test('(var n 0) (Walk NextBush n)', { episodes: 400 }),
    ).rejects.toThrow(
      new RegExp(`forage\\.py:${line}: [^]*${message}.*\\(seed ${SEED}, turn 3\\)`),
    );
  },
);

test('True does not pass for a number that has always been 1', async () => {
  const folder = pythonFolder();
  edit(
    folder,
    'forage.py',
    '(bush.at - self.at) % len(self.bushes)',
    `self.world.seed == ${SEED} and self.world.turn == 5 or 1`,
  );
  await expect(
    serveWorld(folder).test('(When (Greater (DistanceTo NextBush) 0) Move)', { episodes: 200 }),
  ).rejects.toThrow('DistanceTo returned true, but must return a number');
});
