import { z } from 'zod';

import { shortened } from '#core/wording';
import type { JsonObject } from '#core/worlds/files/editing';
import type { AgentMethod } from '#core/worlds/own/answers';
import { SimulatorError, type Whereabouts } from '#core/worlds/own/simulation';

import { secondsToLoad, type ThreadData } from '../messages';
import type { Printing } from '../printing';
import { Connection } from './connection';

export const PROTOCOL = 1;

const Hello = z.object({ hello: z.literal(PROTOCOL), episodes: z.int().min(1).optional() });

/** An error or a printed line, with whatever the program knows of its place. */
const Remark = z.object({
  message: z.string(),
  file: z.string().nullish(),
  line: z.int().nullish(),
  episode: z.int().nullish(),
  turn: z.int().nullish(),
});

export function misanswered(key: string, found: unknown, wanted: string): SimulatorError {
  const shown = found === undefined ? 'nothing' : shortened(JSON.stringify(found), 80);
  return new SimulatorError(
    `The simulator answered "${key}" with ${shown}, but must answer with ${wanted}.`,
    { isFatal: true },
  );
}

/** The requests to a program that is started when first needed, and the errors and prints in its answers. */
export class Session {
  /** How many episodes the program says that it can have under way. */
  capacity = Infinity;
  private connection: Connection | undefined;

  constructor(
    private readonly data: ThreadData,
    private readonly methods: readonly AgentMethod[],
    private readonly printing: Printing,
    /** The seed and turn of an episode, by its id. With none, those of the only one under way, if there is just one. */
    private readonly whereIs: (episode?: number) => Whereabouts,
  ) {}

  open(): Connection {
    if (this.connection) return this.connection;
    const { data, printing } = this;
    const connection = new Connection(data, (line) => printing.print(line, () => this.whereIs()));
    this.connection = connection;
    const functions = this.methods.map(({ name, role, fn }) => ({ name, role, type: fn.type }));
    const answer = this.ask({ hello: PROTOCOL, functions }, 0, secondsToLoad(data.world));
    const hello = Hello.safeParse(answer).data;
    if (!hello) throw misanswered('hello', answer, `{"hello": ${PROTOCOL}}`);
    this.capacity = hello.episodes ?? Infinity;
    return connection;
  }

  close(): void {
    if (Atomics.load(this.data.pid, 0) !== 0) this.connection?.kill();
    this.connection = undefined;
  }

  ask(request: object, spareMs = 0, seconds = this.data.world.simulator.timeout): JsonObject {
    const connection = this.open();
    let answer: JsonObject;
    try {
      answer = connection.ask(request, seconds, spareMs);
    } catch (error) {
      this.connection = undefined;
      if (!(error instanceof SimulatorError)) throw error;
      const said = Remark.safeParse(error.cause).data;
      throw new SimulatorError(error.message, {
        ...(said ? this.placeOf(said) : this.whereIs()),
        ...error.where,
      });
    }
    const { printed, error } = answer;
    if (Array.isArray(printed)) {
      for (const remark of z.array(Remark).safeParse(printed).data ?? [])
        this.printing.print(remark.message, () => this.placeOf(remark));
    }
    if (error === undefined || error === null) return answer;
    const remark = Remark.safeParse(typeof error === 'string' ? { message: error } : error).data;
    if (!remark) throw misanswered('error', error, 'an object with a message');
    throw new SimulatorError(remark.message, this.placeOf(remark));
  }

  private placeOf({ file, line, episode, turn }: z.infer<typeof Remark>): Whereabouts {
    const when = this.whereIs(episode ?? undefined);
    return { ...when, turn: turn ?? when.turn, file: file ?? undefined, line: line ?? undefined };
  }
}
