import { exportTree } from '#core/formats/exporting';
import { formatDocument } from '#core/language/edits/format';
import { sizeOf } from '#core/language/program/node';
import { printNode } from '#core/language/program/print';
import type { Random } from '#core/random';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';

import { parse } from '../support/language';
import { randomProgram } from '../support/random-program';
import { LEFT4SIM_LEAVES, randomTaskText, TASK_HEADING } from '../support/random-tasks';

/** Every kind of tree has this leaf in many places, for the benchmark to edit. */
export const LEAF = 'LookLeft';

interface Part {
  readonly text: string;
  readonly size: number;
}

function partsOf(nodes: number, next: () => Part): string[] {
  const parts: string[] = [];
  for (let total = 0; total < nodes;) {
    const { text, size } = next();
    parts.push(text);
    total += size;
  }
  return parts;
}

function thesisPart(random: Random, depth: number, joints: number): Part {
  const [tree] = randomProgram(LEFT4SIM_VOCABULARY, random, { functions: 'thesis', depth }).trees;
  return { text: printNode(tree), size: sizeOf(tree) + joints };
}

/** Random trees of thesis functions, joined in pairs until they are one. */
function randomTree(random: Random, nodes: number): string {
  const parts = partsOf(nodes, () => thesisPart(random, 5, 1));
  while (parts.length > 1) parts.push(`(Do ${parts.splice(0, 2).join(' ')})`);
  return formatDocument(parse(parts[0]));
}

/** As crossover leaves a tree: about a hundred levels deep, mostly through the else of an `IfElse`. */
function evolvedTree(random: Random, nodes: number): string {
  const conditions = ['AmIHurt', 'EnemiesInSight', '(Greater (Ammo Me) 13.786709799011431)'];
  const parts = partsOf(nodes, () => thesisPart(random, 3, 3));
  const joined = (some: readonly string[]): string => {
    if (some.length === 1) return some[0];
    const cut = Math.ceil(random.fraction() ** 3 * 0.15 * some.length);
    const [small, large] = [joined(some.slice(0, cut)), joined(some.slice(cut))];
    const branches = random.chance(0.75) ? `${small} ${large}` : `${large} ${small}`;
    return `(IfElse ${random.pick(conditions)} ${branches})`;
  };
  return formatDocument(parse(joined(parts)));
}

function taskTree(random: Random, nodes: number): string {
  const parts = partsOf(nodes, () => {
    const file = randomTaskText(random, LEFT4SIM_LEAVES);
    return { text: file.slice(TASK_HEADING.length), size: sizeOf(parse(file).trees[0]) };
  });
  while (parts.length > 1) parts.push(`(Sequence ${parts.splice(0, 6).join(' ')})`);
  return formatDocument(parse(TASK_HEADING + parts[0]));
}

const XML_LEAVES = [
  `<${LEAF}/>`,
  '<IsBatteryLow min_battery="0.2"/>',
  '<FollowPath path="{path}" controller_id="{controller}"/>',
  '<ComputePath name="Plan" goal="{goal}" path="{path}"/>',
  '<Spin _skipIf="tries &gt; 3"/>',
  '<Script code="tries := 0"/>',
];
const XML_DECORATORS = ['Inverter', 'Timeout msec="500"', 'RetryUntilSuccessful num_attempts="3"'];

/** A port or a condition of an element is a node too, and these elements have about this many nodes each. */
const NODES_PER_ELEMENT = 1.85;

function xmlTree(random: Random, nodes: number): string {
  const lines: string[] = [];
  const grow = (count: number, indent: string): void => {
    if (count === 1) return void lines.push(indent + random.pick(XML_LEAVES));
    const isDecorator = count === 2 || random.chance(0.15);
    const tag = random.pick(isDecorator ? XML_DECORATORS : ['Sequence', 'ReactiveFallback']);
    const children = isDecorator ? 1 : Math.min(count - 1, 2 + random.below(5));
    lines.push(`${indent}<${tag}>`);
    for (let child = 0; child < children; child++)
      grow(Math.floor((count - 1 + child) / children), `${indent}  `);
    lines.push(`${indent}</${tag.split(' ')[0]}>`);
  };
  grow(Math.ceil(nodes / NODES_PER_ELEMENT), '    ');
  return `<root BTCPP_format="4">\n  <BehaviorTree ID="Main">\n${lines.join('\n')}\n  </BehaviorTree>\n</root>\n`;
}

/** An export writes a value as a node that sets a key, with a port for that. */
const NODES_PER_EXPORTED_NODE = 1.85;

/** It names its world, so it is played there, and must be imported for that. */
function exportedTree(random: Random, nodes: number): string {
  return exportTree(parse(randomTree(random, nodes / NODES_PER_EXPORTED_NODE)), 'btcpp');
}

export const TREE_KINDS = [
  { kind: 'random', ending: 'bt', textOf: randomTree },
  { kind: 'evolved', ending: 'bt', textOf: evolvedTree },
  { kind: 'task', ending: 'bt', textOf: taskTree },
  { kind: 'XML', ending: 'xml', textOf: xmlTree },
  { kind: 'exported', ending: 'xml', textOf: exportedTree },
] as const;
