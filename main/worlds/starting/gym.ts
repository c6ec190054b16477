import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

import { z } from 'zod';

import { codeOf, InputError } from '#core/errors';
import { LIMITS } from '#core/limits';
import { grouped, shortened } from '#core/wording';

/** A tree reads numbers one by one, so more than this are an image or the like. */
const MOST_READINGS = 128;
const MOST_ACTIONS = 100;
const USUAL_TURNS = 1000;
const PATIENCE_MS = 120_000;

const Ranges = z.array(z.tuple([z.number(), z.number()]).nullable());

/** As `espalier_gym.py` prints it. */
const Description = z.object({
  id: z.string(),
  readings: Ranges,
  /** How many there are, or the bounds of each number that the one action takes. */
  actions: z.union([z.int(), Ranges]),
  turns: z.int().nullable(),
  threshold: z.number().nullable(),
});

export type GymDescription = z.infer<typeof Description>;

const CAR = 'Position Velocity';
const LANDER = 'X Y VelocityX VelocityY Angle AngularVelocity LeftLegDown RightLegDown';

/** The meanings that Gymnasium's documentation gives, which its spaces do not carry. */
const NAMES: Readonly<Record<string, readonly [readings: string, actions: string]>> = {
  CartPole: ['CartPosition CartVelocity PoleAngle PoleVelocity', 'PushLeft PushRight'],
  Acrobot: ['Cos1 Sin1 Cos2 Sin2 Velocity1 Velocity2', 'TorqueNegative NoTorque TorquePositive'],
  MountainCar: [CAR, 'PushLeft Coast PushRight'],
  MountainCarContinuous: [CAR, 'Push'],
  Pendulum: ['Cos Sin AngularVelocity', 'Torque'],
  LunarLander: [LANDER, 'Coast FireLeft FireMain FireRight'],
};

/** Asks Gymnasium, through `script`, what an environment's spaces are. */
export async function describeGym(
  python: string,
  script: string,
  id: string,
): Promise<GymDescription> {
  try {
    const { stdout } = await promisify(execFile)(python, ['-B', script, id], {
      timeout: PATIENCE_MS,
      maxBuffer: 5e7,
      windowsHide: true,
    });
    return Description.parse(JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? ''));
  } catch (error) {
    const other = 'give the path of another Python, which on the command line is --python';
    if (codeOf(error) === 'ENOENT')
      throw new InputError(`There is no program called ${python}. Install Python, or ${other}.`, {
        cause: error,
      });
    const { stderr } = z.object({ stderr: z.string() }).safeParse(error).data ?? {};
    const said =
      stderr
        ?.trimEnd()
        .split('\n')
        .at(-1)
        ?.replace(/^[\w.]+: /, '') || `${python} gave no description of it.`;
    const message = /No module named '(?:gymnasium|numpy)'/.test(stderr ?? '')
      ? `${python} does not have Gymnasium. Install it with "${python} -m pip install gymnasium", or ${other}.`
      : `Cannot use ${shortened(id)}. ${shortened(said, 400)}`;
    throw new InputError(message, { cause: error });
  }
}

/** The vocabulary, the simulator and a first tree. */
export function gymWorld(
  id: string,
  python: string,
  description: GymDescription,
): { vocabulary: object; simulator: string; tree: string } {
  const { readings, actions, turns, threshold } = description;
  const isDiscrete = typeof actions === 'number';
  if (readings.length > MOST_READINGS)
    throw new InputError(
      `Cannot use ${id}. It observes ${grouped(readings.length)} numbers, past the limit of ${MOST_READINGS}.`,
    );
  if (isDiscrete ? actions > MOST_ACTIONS : actions.length > LIMITS.ownSlots)
    throw new InputError(
      `Cannot use ${id}. Its actions are past the limit of ${MOST_ACTIONS}, or of ${LIMITS.ownSlots} numbers in one.`,
    );
  const known = Object.entries(NAMES).find(([name]) => description.id.startsWith(`${name}-v`))?.[1];
  const named = (words: string | undefined, count: number, stem: string): string[] =>
    words?.split(' ').length === count
      ? words.split(' ')
      : Array.from({ length: count }, (_, place) => stem + place);
  const readingNames = named(known?.[0], readings.length, 'Observation');
  const actionNames = named(known?.[1], isDiscrete ? actions : 1, 'Action');
  const slots = isDiscrete
    ? undefined
    : actions.map((range, place) => ({
        label: `amount ${place + 1}`,
        type: 'number',
        range: range ?? undefined,
      }));
  const [reading] = readingNames;
  const list = (names: readonly string[]): string =>
    `[${names.map((name) => `"${name}"`).join(', ')}]`;
  return {
    vocabulary: {
      version: 1,
      title: shortened(description.id, 60),
      description: `Gymnasium's ${description.id}. Fitness is an episode's total reward${threshold === null ? '' : `, and ${threshold} counts as solved`}.`,
      simulator: { command: [python, 'simulator.py'] },
      better: 'higher',
      turns: Math.min(turns ?? USUAL_TURNS, LIMITS.turns),
      outcomes: ['terminated', 'truncated'],
      functions: [
        ...readingNames.map((name, place) => ({
          name,
          type: 'number',
          range: readings[place] ?? undefined,
        })),
        ...actionNames.map((name) => ({ name, type: 'action', slots })),
      ],
    },
    simulator: `import espalier_gym

# These are the names in world.json, in the order of the environment's own numbers.
espalier_gym.serve(
    ${JSON.stringify(id)},
    readings=${list(readingNames)},
    actions=${list(actionNames)},
)
`,
    tree: `; A first tree, which only shows the words. Evolution will do better.

(world "world.json")

${slots ? `(${actionNames[0]} ${slots.map(() => reading).join(' ')})` : `(IfElse (Greater ${reading} 0) ${actionNames.at(-1)} ${actionNames[0]})`}
`,
  };
}
