import { Namer, identifierOf } from '../../formats/namer';
import { asTruth } from '../../tasks/values';
import { listed, shortened } from '../../wording';
import type { Span } from '../syntax/diagnostics';
import { KEYWORDS, nameProblem } from '../syntax/forms';
import { decimalValue, keywordOf, type Syntax } from '../syntax/syntax';
import { COMMON_FUNCTIONS } from '../vocabulary/builtins';
import { LIBRARY_TASKS } from '../vocabulary/tasks';
import {
  COMMON_TYPES,
  type Constant,
  defineVocabulary,
  type Vocabulary,
} from '../vocabulary/vocabulary';
import { CATEGORIES, isPortName, XML_WORLD } from '../xml/library';
import { functionOf, type NodeModel, portOf, type PortModel } from '../xml/models';
import { isXmlName } from '../xml/syntax';

/*
 * A tree file for BehaviorTree.CPP needs no vocabulary file, since its `world` form lists the user's
 * nodes as a `TreeNodesModel` does: (world BehaviorTree.CPP (Action "Heat" (input "degrees"))).
 */

const KINDS = [...CATEGORIES, 'SubTree'] as const;
const DIRECTIONS = ['input', 'output', 'inout'] as const;
const NODE_USAGE = '(Action "ID" :help "…" (input "port"))';
const PORT_USAGE = '(input "port" :type "…" :default "…" :help "…")';

type Report = (span: Span, message: string) => void;

/** What a text means in a port, if its model gives it a C++ type that we have too. */
export function declaredValueOf({ type = '' }: PortModel, text: string): Constant | undefined {
  if (/string\b/.test(type) && !/vector|queue/i.test(type)) return text;
  if (type === 'bool') return asTruth(text);
  const number = decimalValue(text.trim());
  if (type === 'double' || type === 'float') return Number.isFinite(number) ? number : undefined;
  const isWhole = /^(?:(?:std::)?(?:u?int\d*_t|size_t)|(?:(?:unsigned|short|long|int) ?)+)$/.test(
    type,
  );
  return isWhole && Number.isSafeInteger(number) ? number : undefined;
}

/** A node's function is named as its ID is, unless our language could not spell that or tell it from another. */
export function listedVocabulary(nodes: readonly NodeModel[]): Vocabulary {
  const ids = new Set(nodes.map(({ id }) => id));
  const namer = new Namer([
    ...KEYWORDS,
    ...Object.keys(LIBRARY_TASKS).filter((id) => !ids.has(id)),
  ]);
  const models = new Map(
    nodes.map((node) => [namer.take(nameProblem(node.id) ? identifierOf(node.id) : node.id), node]),
  );
  const own = [...models].map(([name, node]) => {
    const fn = functionOf({ ...node, id: name, description: node.description ?? '' });
    const ports = node.ports.map((port) => ({
      ...portOf(port),
      default: port.default && (declaredValueOf(port, port.default) ?? port.default),
    }));
    return { ...fn, ports };
  });
  const hidden = new Set(own.map(({ name }) => name.toLowerCase()));
  return defineVocabulary({
    world: XML_WORLD,
    models,
    types: COMMON_TYPES,
    functions: [...COMMON_FUNCTIONS.filter(({ name }) => !hidden.has(name.toLowerCase())), ...own],
    literalRange: [0, 0],
  });
}

/** The nodes that a `world` form lists after the world's name. */
export function readListedNodes(items: readonly Syntax[], report: Report): NodeModel[] {
  const nodes = new Map<string, NodeModel>();
  for (const item of items) {
    const entry = entryOf(item, KINDS, [':help'], NODE_USAGE, report);
    if (!entry) continue;
    const { kind: category, name: id, texts, lists } = entry;
    const key = `${category === 'SubTree'} ${id}`;
    if (nodes.has(key)) report(item, `${shortened(id)} is listed twice.`);
    nodes.set(key, {
      id,
      category,
      description: texts.get(':help'),
      ports: portsIn(lists, report),
    });
  }
  return [...nodes.values()];
}

function portsIn(items: readonly Syntax[], report: Report): PortModel[] {
  const ports = new Map<string, PortModel>();
  for (const item of items) {
    const entry = entryOf(item, DIRECTIONS, [':type', ':default', ':help'], PORT_USAGE, report);
    if (!entry) continue;
    const { kind: direction, name, texts, lists } = entry;
    if (lists[0]) report(lists[0], `Write ${PORT_USAGE}.`);
    if (ports.has(name)) report(item, `The port ${shortened(name)} is listed twice.`);
    if (!isXmlName(name) || !isPortName(name))
      report(item, `BehaviorTree.CPP cannot have a port called "${shortened(name)}".`);
    const [type, description] = [texts.get(':type'), texts.get(':help')];
    ports.set(name, { name, direction, type, default: texts.get(':default'), description });
  }
  return [...ports.values()];
}

interface Entry<Kind> {
  readonly kind: Kind;
  readonly name: string;
  readonly texts: ReadonlyMap<string, string>;
  readonly lists: readonly Syntax[];
}

function entryOf<Kind extends string>(
  syntax: Syntax,
  kinds: readonly Kind[],
  keys: readonly string[],
  usage: string,
  report: Report,
): Entry<Kind> | undefined {
  const kind = kinds.find((each) => each.toLowerCase() === keywordOf(syntax));
  const [, name, ...rest] = syntax.kind === 'list' ? syntax.items : [];
  if (!kind || name?.kind !== 'string' || name.text === '') {
    report(syntax, `Write ${usage}, starting with ${listed(kinds, 'or')}.`);
    return undefined;
  }
  const texts = new Map<string, string>();
  const lists: Syntax[] = [];
  for (let index = 0, item; (item = rest[index]); index++) {
    const value = rest[index + 1];
    if (item.kind === 'list') lists.push(item);
    else if (keys.includes(item.text.toLowerCase()) && value?.kind === 'string') {
      texts.set(item.text.toLowerCase(), value.text);
      index++;
    } else {
      report(item, `Write ${usage}.`);
      break;
    }
  }
  return { kind, name: name.text, texts, lists };
}
