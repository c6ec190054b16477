import { type Node, slotIn } from '../../../language/program/node';
import { purposeOfChance } from '../../controllers/control';
import { purposeOf } from '../../controllers/random-streams';
import { MOST_NODES, NODE_BYTES, Op } from '../engine/codes';
import type { EncodedTeam } from '../engine/survivor';
import { IMPLEMENTATIONS } from './implementations';

const FUNCTIONS = new Map(
  Object.entries(IMPLEMENTATIONS)
    .filter(([name]) => name in Op)
    .map(([name, { needs }]) => [
      name,
      { op: Op[name as keyof typeof Op], purpose: purposeOf(name), needs },
    ]),
);

const WORDS = NODE_BYTES / 4;

let scratch: { readonly words: Int32Array; readonly doubles: Float64Array } | undefined;

/** Encodes expanded trees, unless one has a task, a `var` or a text, which the kernel knows nothing of. */
export function encodeTeam(trees: readonly Node[]): EncodedTeam | undefined {
  if (!scratch) {
    const words = new Int32Array(MOST_NODES * WORDS);
    scratch = { words, doubles: new Float64Array(words.buffer) };
  }
  const { words, doubles } = scratch;
  let count = 0;
  let needed = 0;

  const encode = (node: Node): boolean => {
    const place = count++;
    if (count > MOST_NODES) return false;
    let op = Op.constant;
    if (node.kind === 'call') {
      const known = FUNCTIONS.get(node.fn.name);
      if (!known || (known.op === Op.Equal && slotIn(node, 0)?.type !== 'number')) return false;
      op = known.op;
      needed |= known.needs;
      words[place * WORDS + 1] = op === Op.Chance ? purposeOfChance(node) : known.purpose;
      if (!node.children.every(encode)) return false;
    } else if (node.kind === 'literal') {
      words[place * WORDS + 1] = doubles[2 * place + 1] = node.value;
    } else if (node.kind !== 'off' || node.type !== 'action') {
      return false;
    }
    words[place * WORDS] = (((count - place) * NODE_BYTES) << 8) | op;
    return true;
  };

  const needs: number[] = [];
  for (const tree of trees) {
    needed = 0;
    if (!encode(tree)) return undefined;
    needs.push(needed);
  }
  return { nodes: words.slice(0, count * WORDS), needs };
}
