import { InputError, messageOf, required } from '../errors';
import { runnable } from '../language/checking/document';
import { parseDocument } from '../language/checking/parse';
import type { Node } from '../language/program/node';
import { printDeclaration, printNode } from '../language/program/print';
import { expand, type Program } from '../language/program/program';
import { fold } from '../random';
import { type Act, actText } from '../tracing/acts';
import { grouped, listed } from '../wording';
import { purposeOf } from '../worlds/controllers/random-streams';
import type { EpisodeChoice } from '../worlds/recording';
import { type AgentTurn, type Recorder, turnsOf } from '../worlds/turns';
import { type Check, playedOf, scenarioFor, type Subject, type TestHost } from './checking';
import { evaluating, valueIn } from './expressions';
import type { Pin } from './format';
import { Pattern, patternText } from './patterns';
import { isStateless, type Takeover, takingOver } from './takeover';
import type { NewPin } from './write';

/** How many of the latest changes of course are tried as turns on which to take over. */
const EARLY_STARTS = 6;

interface Arrival extends AgentTurn {
  /** A hash of what everyone did on the turns before. */
  readonly history: string;
  /** The turns on which the member began to do something else. */
  readonly changes: readonly number[];
}

/** Plays up to a member's turn, if the episode gets that far with the member still in it. */
async function arrive(
  recorder: Recorder,
  episode: EpisodeChoice,
  { turn: last, member }: Pick<Pin, 'turn' | 'member'>,
): Promise<Arrival | undefined> {
  const changes: number[] = [];
  let [hash, doing]: [number, Node | undefined] = [0, undefined];
  for await (const { turn, agents } of turnsOf(recorder, episode)) {
    const agent = agents[member];
    if (!agent) return undefined;
    if (turn === last) {
      const history = (hash >>> 0).toString(16).padStart(8, '0');
      return agent.acts.length > 0 ? { ...agent, history, changes } : undefined;
    }
    for (const { acts } of agents) hash = fold(hash, purposeOf(acts.map(actText).join()));
    if (agent.acts[0]?.node !== doing) changes.push(turn);
    doing = agent.acts[0]?.node;
  }
  return undefined;
}

export function actsText(acts: readonly Act[]): string {
  return listed([...new Set(acts.map(patternText))]);
}

export type Situation = Pick<NewPin, 'seed' | 'turn' | 'member' | 'after' | 'history'>;

/** What a pin must keep of a turn, and what the member did on it. */
export async function situationAt(
  recorder: Recorder,
  episode: EpisodeChoice,
  at: Pick<Pin, 'turn' | 'member'>,
): Promise<{ situation: Situation; acts: readonly Act[] }> {
  const { program, seed } = episode;
  const arrival = await arrive(recorder, episode, at);
  if (!arrival)
    throw new InputError(
      `Nothing is decided on turn ${grouped(at.turn)}, so there is nothing to pin.`,
    );
  const vars = program.declarations.filter(({ kind }) => kind === 'var');
  const after = [...vars.map(printDeclaration), ...expand(program).map(printNode)].join('\n');
  return { situation: { ...at, seed, after, history: arrival.history }, acts: arrival.acts };
}

function beforeIn({ after }: Pin, { vocabulary }: Program): Program {
  try {
    return runnable(parseDocument({ file: '', text: after }, [vocabulary]));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = messageOf(error)
      .replace(/^:\d+:\d+: /, '')
      .replace(/\n.*/s, '');
    throw new InputError(`The tree that led to this turn can no longer be played. ${cause}`);
  }
}

export async function pinCheck(pin: Pin, own: Subject, host: TestHost): Promise<Check> {
  const { seed, turn, member, sense } = pin;
  const pattern = new Pattern(playedOf(own), pin.pattern);
  const before = beforeIn(pin, playedOf(own));
  const scenario = await scenarioFor(host, pin.scenario);
  const original = await arrive(host, { scenario, program: before, seed }, pin);
  if (!original || original.history !== (pin.history ?? original.history)) {
    throw new InputError(
      `The episode no longer leads to the same turn ${grouped(turn)}, so the scenario or the world has changed. Pin the turn again.`,
    );
  }

  return async (subject, { onReached }) => {
    const program = playedOf(subject);
    // A tree that remembers takes over as early as it can without changing what happens.
    const starts = isStateless(program) ? [] : [1, ...original.changes.slice(-EARLY_STARTS)];
    let found: { takeover: Takeover; arrival: Arrival } | undefined;
    for (const start of new Set([...starts, turn])) {
      const takeover = { before, turn: start, member };
      const team = evaluating(takingOver(program, takeover), pattern.expressions);
      const arrival = await arrive(host, { scenario, program: team, seed }, pin);
      if (arrival?.history !== original.history) continue;
      found = { takeover, arrival };
      break;
    }
    if (!found)
      throw new InputError(
        'The episode goes otherwise when it is played again. The simulator has randomness that the seed does not decide, or a reading changes its state.',
      );

    const { acts, decision } = found.arrival;
    for (const { node, origins } of acts) if (node) onReached?.(origins);
    const match = acts.find((act) => pattern.matches(act, (node) => valueIn(decision, node)?.text));
    const passed = Boolean(match) === (sense === 'does');
    const fault = sense === 'does' ? `, and not ${pattern.text}` : ', which it must not';
    const { origins: nodes } = match ?? required(acts[0]);
    return {
      passed,
      message: `On turn ${grouped(turn)} it does ${actsText(match ? [match] : acts)}${passed ? '' : fault}.`,
      moment: { scenario, seed, turn, member, nodes, takeover: found.takeover },
    };
  };
}
