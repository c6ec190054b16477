import { parseXml, XmlElement } from '@rgrove/parse-xml';

import { required } from '#core/errors';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';

import { answer, stepText, TURNS, type Value } from './made-up-game';

/*
 * BehaviorTree.CPP's meaning of the XML, and the nodes that docs/formats.md asks of a game. It
 * shares no code with the exporter, and learns each node's ports from the file's own model.
 */

type Blackboard = Map<string, Value>;

const elementsOf = ({ children }: XmlElement) => children.filter((x) => x instanceof XmlElement);

const CONTROL = ['IfElse', 'Select', 'When', 'Do', 'Not', 'And', 'Or'];

const ARITHMETIC: Record<string, ((a: number, b: number) => Value) | undefined> = {
  Greater: (a, b) => a > b,
  Equal: (a, b) => a === b,
  Add: (a, b) => a + b,
  Subtract: (a, b) => a - b,
};

/** Each member's plan on each turn, where one tick is one decision. */
export function tickedPlans(xml: string, vocabulary: Vocabulary): string[][][] {
  const parts = elementsOf(required(parseXml(xml).root));
  const byId = (list: XmlElement[]) => new Map(list.map((each) => [each.attributes.ID, each]));
  const trees = byId(parts.filter(({ name }) => name === 'BehaviorTree'));
  const model = byId(elementsOf(required(parts.find(({ name }) => name === 'TreeNodesModel'))));
  // An ID may be a name respelt, and the model lists them in the vocabulary's order.
  const leaves = vocabulary.functions.filter(
    ({ name, origin }) => origin !== 'tasks' && !CONTROL.includes(name),
  );
  const functions = new Map([...model.keys()].map((id, place) => [id, leaves[place]]));

  function decide(main: string, root: Blackboard, turn: number): string[] {
    const plan: string[] = [];
    const stored: Blackboard = new Map();
    const placeOf = (port: string | undefined, own: Blackboard) => {
      const [, at, key] = required(/^\{(@?)(.+)\}$/.exec(port ?? ''), `a key in ${port}`);
      return [at ? root : own, required(key)] as const;
    };

    function tickTree(id: string | undefined, own: Blackboard): boolean {
      const [only, excess] = elementsOf(required(trees.get(id), `the tree ${id}`));
      if (excess) throw new Error(`${id} has several children`);
      return tick(required(only), own);
    }

    function tick(node: XmlElement, own: Blackboard): boolean {
      const children = elementsOf(node).map((child) => () => tick(child, own));
      const [first, second, third] = children;
      switch (node.name) {
        case 'Sequence':
          return children.every((child) => child());
        case 'Fallback':
          return children.some((child) => child());
        case 'IfThenElse':
          return required(first)() ? required(second)() : (third?.() ?? false);
        case 'Inverter':
          return !required(first)();
        case 'AlwaysSuccess':
        case 'AlwaysFailure':
          return node.name === 'AlwaysSuccess';
        default:
          if (first) throw new Error(`The leaf ${node.name} has children`);
          return leaf(node, own);
      }
    }

    function leaf({ name, attributes }: XmlElement, own: Blackboard): boolean {
      const get = (port: string): Value => {
        const text = required(attributes[port], `${name}'s ${port}`);
        if (!text.startsWith('{')) return Number(text);
        const [board, key] = placeOf(text, own);
        return required(board.get(key), `a value in ${text}`);
      };
      const put = (port: string, value: Value): true => {
        const [board, key] = placeOf(attributes[port], own);
        board.set(key, value);
        return true;
      };
      if (name === 'SubTree') {
        const inner: Blackboard = new Map();
        const succeeded = tickTree(attributes.ID, inner);
        return succeeded && (!attributes.value || put('value', required(inner.get('value'))));
      }
      const entry = required(model.get(name), `${name} in the model`);
      const portsOf = (way: string) =>
        elementsOf(entry).flatMap((port) => (port.name === way ? port.attributes.name! : []));
      switch (name) {
        case 'DeclareParam':
          return put('key', get('value'));
        case 'DeclareVar':
          return root.has(placeOf(attributes.key, own)[1]) || put('key', get('first'));
        case 'Number':
          return put('value', get('is'));
        case 'IsTrue':
          return get('is') === true;
        case 'Set':
          stored.set(required(attributes.var), get('to'));
          return true;
      }
      const fn = required(functions.get(name), name);
      const inputs = portsOf('input_port').map(get);
      const value = Object.hasOwn(ARITHMETIC, name)
        ? ARITHMETIC[name]!(Number(inputs[0]), Number(inputs[1]))
        : answer(fn, inputs, turn, plan.length);
      const [output] = portsOf('output_port');
      if (output) return value !== undefined && !Number.isNaN(value) && put(output, value);
      if (entry.name === 'Action' && value) plan.push(stepText(fn.name, inputs));
      return value === true;
    }

    tickTree(main, root);
    for (const [key, value] of stored) root.set(key, value);
    return plan.length > 0 ? plan : ['Wait'];
  }

  const members = [...trees.keys()].filter((id) => /^Agent\d+$/.test(id ?? ''));
  return members.map((id) => {
    const root: Blackboard = new Map();
    return TURNS.map((turn) => decide(required(id), root, turn));
  });
}
