import { Request, type Socket, Subscriber } from 'zeromq';

import { InputError } from '#core/errors';
import type { PublisherAddress } from '#core/monitor/address';
import { shortened } from '#core/wording';

/* ZeroMQ's sockets to a `Groot2Publisher`, as its `groot2_protocol.h` describes them. */

const LETTERS = {
  tree: 'T',
  statuses: 'S',
  blackboards: 'B',
  recording: 'r',
  transitions: 't',
  insertHook: 'I',
  removeHook: 'R',
  removeAllHooks: 'A',
  disableAllHooks: 'X',
  listHooks: 'D',
  unlock: 'U',
} as const;

export type Question = keyof typeof LETTERS;

const PROTOCOL = 2;
/** The protocol, a letter, and a number of four bytes. A reply repeats them, and adds a uuid. */
const HEADER_BYTES = 6;
const UUID_BYTES = 16;
const LARGEST_REPLY_BYTES = 64_000_000;
/** It is less than the 5 s after which a publisher disables its hooks. */
const PATIENCE_MS = 4000;

/** The publisher understood, and said no. The connection is still good. */
export class Refusal extends InputError {}

/** For a request's `catch`, where only a broken connection matters. */
export function unlessRefusal(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** A socket never connects again by itself, or a request for one program could reach the next. */
function open<Kind extends Socket>(socket: Kind, { host, port }: PublisherAddress): Kind {
  socket.reconnectInterval = -1;
  socket.linger = 0;
  socket.maxMessageSize = LARGEST_REPLY_BYTES;
  // With this on, a name could resolve to IPv6 alone, on which publishers do not listen.
  socket.ipv6 = host.startsWith('[');
  for (const event of ['close', 'disconnect'] as const)
    socket.events.on(event, () => socket.close());
  socket.connect(`tcp://${host}:${port}`);
  return socket;
}

/** Requests to one run of one program. After any error but a `Refusal`, it is closed. */
export class Connection {
  /** A publisher makes a new one each time that it starts. It is known after the first reply. */
  uuid = '';
  private readonly socket: Request;
  private count = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly address: PublisherAddress) {
    this.socket = open(
      new Request({ sendTimeout: PATIENCE_MS, receiveTimeout: PATIENCE_MS }),
      address,
    );
  }

  /** Requests take turns. It gives the body of the reply, which may be empty. */
  ask(question: Question, body?: string): Promise<Buffer> {
    const reply = this.queue.then(() => this.exchange(question, body));
    this.queue = reply.catch(() => undefined);
    return reply;
  }

  close(): void {
    this.socket.close();
  }

  private async exchange(question: Question, body: string | undefined): Promise<Buffer> {
    const { socket } = this;
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt8(PROTOCOL);
    header.write(LETTERS[question], 1);
    header.writeUInt32LE(++this.count % 2 ** 32, 2);
    let reply: Buffer[];
    try {
      await socket.send(body === undefined ? [header] : [header, body]);
      reply = await socket.receive();
    } catch {
      return this.fail(
        this.uuid ? 'It has stopped answering.' : 'No Groot2Publisher answers there.',
      );
    }
    const [head, answer = Buffer.alloc(0)] = reply;
    if (head?.toString() === 'error')
      throw new Refusal(`The program says: ${shortened(answer.toString(), 200)}`);
    if (
      head?.length !== HEADER_BYTES + UUID_BYTES ||
      !header.equals(head.subarray(0, HEADER_BYTES))
    )
      return this.fail(`What answers there is not a Groot2Publisher of protocol ${PROTOCOL}.`);
    const uuid = head.toString('hex', HEADER_BYTES);
    return (this.uuid ||= uuid) === uuid ? answer : this.fail('The program has started again.');
  }

  private fail(message: string): never {
    this.close();
    throw new InputError(message);
  }
}

/** Hears of each hook that the program reaches, whoever set it. It only listens. */
export class Announcements {
  /** Settles once it is known whether they can be heard. */
  readonly opened: Promise<void>;
  private readonly socket = new Subscriber();
  private hasShakenHands = false;

  constructor({ host, port }: PublisherAddress, onReached: (uid: number) => void) {
    const { socket } = this;
    this.opened = new Promise((resolve) => {
      socket.events.on('end', () => resolve());
      socket.events.on('handshake', () => resolve(void (this.hasShakenHands = true)));
      setTimeout(resolve, PATIENCE_MS).unref();
    });
    socket.subscribe();
    open(socket, { host, port: port + 1 });
    const listen = async (): Promise<void> => {
      for await (const [, uid] of socket) onReached(Number(uid?.toString()));
    };
    listen().catch(() => socket.close());
  }

  get isOpen(): boolean {
    return this.hasShakenHands && !this.socket.closed;
  }

  close(): void {
    this.socket.close();
  }
}
