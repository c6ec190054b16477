import { z } from 'zod';

import { required } from '#core/errors';
import { shortened } from '#core/wording';
import type { JsonObject } from '#core/worlds/files/editing';
import type { AgentMethod } from '#core/worlds/own/answers';
import { SimulatorError, type Whereabouts } from '#core/worlds/own/simulation';

import { secondsToLoad, type ThreadData } from '../messages';
import type { Printing } from '../printing';
import { Connection } from './connection';

export const PROTOCOL = 1;

const Hello = z.object({
  hello: z.literal(PROTOCOL),
  episodes: z.int().min(1).optional(),
  calls: z.boolean().optional(),
  tables: z.boolean().optional(),
});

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
  /** Whether it says that it answers `calls`, and can be sent a request before it has answered the last. */
  takesCalls = false;
  /** Whether it says that it answers `play` as well. */
  takesTables = false;
  private connection: Connection | undefined;
  /** A place for each answer that is still to come, in their order. */
  private awaited: { answer?: JsonObject }[] = [];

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
    const answer = this.send({ hello: PROTOCOL, functions }, secondsToLoad(data.world))();
    const hello = Hello.safeParse(answer).data;
    if (!hello) throw misanswered('hello', answer, `{"hello": ${PROTOCOL}}`);
    this.capacity = hello.episodes ?? Infinity;
    this.takesCalls = hello.calls ?? false;
    this.takesTables = this.takesCalls && (hello.tables ?? false);
    return connection;
  }

  close(): void {
    if (Atomics.load(this.data.pid, 0) !== 0) this.connection?.kill();
    [this.connection, this.awaited] = [undefined, []];
  }

  ask(request: object): JsonObject {
    return this.send(request)();
  }

  /** Gives a function that waits for the answer, for the timeout and so many milliseconds more. */
  send(
    request: object,
    seconds = this.data.world.simulator.timeout,
  ): (spareMs?: number) => JsonObject {
    const [connection, mine] = [this.open(), {} as (typeof this.awaited)[number]];
    connection.send(request);
    this.awaited.push(mine);
    return (spareMs = 0) => {
      while (!mine.answer)
        required(this.awaited.shift()).answer = this.receive(connection, seconds, spareMs);
      return this.heeded(mine.answer);
    };
  }

  /** Waits out the answers that nobody wants any more, so that none is taken for a later one. */
  dropAnswers(spareMs: number): void {
    const { connection, data } = this;
    try {
      while (connection && this.awaited.shift())
        this.receive(connection, data.world.simulator.timeout, spareMs);
    } catch (error) {
      // The program has been ended, and starts again when it is next needed.
      if (!(error instanceof SimulatorError)) throw error;
    }
  }

  private receive(connection: Connection, seconds: number, spareMs: number): JsonObject {
    try {
      return connection.receive(seconds, spareMs);
    } catch (error) {
      [this.connection, this.awaited] = [undefined, []];
      if (!(error instanceof SimulatorError)) throw error;
      const said = Remark.safeParse(error.cause).data;
      throw new SimulatorError(error.message, {
        ...(said ? this.placeOf(said) : this.whereIs()),
        ...error.where,
      });
    }
  }

  /** Passes on an answer's prints, and throws its error. */
  private heeded(answer: JsonObject): JsonObject {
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
