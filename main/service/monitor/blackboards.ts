import { decode } from '@msgpack/msgpack';

import { messageOf } from '#core/errors';
import { isSubTree } from '#core/language/xml/library';
import type { RunningTree } from '#core/monitor/running-tree';
import { isSameValue, type VarValue } from '#core/tracing/trace';
import { shortened } from '#core/wording';

import { type Connection, Refusal } from './connection';

const MOST_KEYS = 1000;
const LONGEST_VALUE = 300;

/** The library sends this for a key that is unset, and for a type that it cannot write as JSON. */
const NO_VALUE: VarValue = { kind: 'missing', text: 'no value' };

function valueOf(sent: unknown): VarValue {
  if (sent === null) return NO_VALUE;
  const isNumber = typeof sent === 'number' || typeof sent === 'bigint';
  if (isNumber && Math.abs(Number(sent)) <= Number.MAX_SAFE_INTEGER) return Number(sent);
  const text = isNumber
    ? String(sent)
    : JSON.stringify(sent, (_, part: unknown) => (typeof part === 'bigint' ? Number(part) : part));
  return { kind: 'value', text: shortened(text, LONGEST_VALUE) };
}

const entriesOf = (sent: unknown): [string, unknown][] =>
  typeof sent === 'object' && sent !== null ? Object.entries(sent) : [];

/** The keys of the main tree and of each use of a subtree, over all the connections of one recording. */
export class Blackboards {
  private values = new Map<string, VarValue>();
  private readonly names: string;

  constructor(private readonly tree: RunningTree) {
    const uses = tree.nodes.filter(({ element }) => isSubTree(element));
    this.names = [tree.id, ...uses.map(({ path }) => path)].join(';');
  }

  /** Those that have changed. One that has gone has no value. */
  async fetch(connection: Connection): Promise<[name: string, value?: VarValue][]> {
    const before = this.values;
    const now = (this.values = this.read(await connection.ask('blackboards', this.names)));
    return [
      ...[...now].filter(([name, value]) => !isSameValue(before.get(name), value)),
      ...[...before.keys()].filter((name) => !now.has(name)).map((name): [string] => [name]),
    ];
  }

  private read(bytes: Buffer): Map<string, VarValue> {
    const { id } = this.tree;
    // A blackboard above the main tree's comes as ROOT, and trees write its keys as {@key}.
    const nameOf = (board: string, key: string): string =>
      board === id ? key : board === 'ROOT' ? `@${key}` : `${key} in ${board}`;
    try {
      const boards = new Map(entriesOf(decode(bytes, { useBigInt64: true })));
      // Where there is none above, a subtree's ROOT is the main tree's once more.
      const keysOf = (board: string): string =>
        entriesOf(boards.get(board))
          .map(([key]) => key)
          .join();
      if (id !== 'ROOT' && keysOf('ROOT') === keysOf(id)) boards.delete('ROOT');
      const entries = [...boards]
        .toSorted(([a], [b]) => Number(b === id) - Number(a === id))
        .flatMap(([board, keys]) =>
          entriesOf(keys).map(([key, sent]) => [nameOf(board, key), sent] as const),
        );
      return new Map(entries.slice(0, MOST_KEYS).map(([name, sent]) => [name, valueOf(sent)]));
    } catch (cause) {
      throw new Refusal(`They are not MessagePack: ${messageOf(cause)}`, { cause });
    }
  }
}
