import { required } from '../../errors';
import { runnable } from '../../language/checking/document';
import type { Site } from '../../language/edits/outline';
import { builtinOf } from '../../language/vocabulary/builtins';
import { ANY_TYPE } from '../../language/vocabulary/vocabulary';
import { indentOf } from '../../markup';
import type { ExportedTree } from '../exported-tree';
import { joinNotes } from '../imported-tree';
import { identifierOf, Namer } from '../namer';
import { Game } from './game';
import {
  docComment,
  isRuntimeName,
  lineComments,
  RESERVED,
  RUNTIME,
  type RuntimeName,
} from './runtime';

const indented = (text: string): string => text.replaceAll(/^/gm, '  ');

/** A module with no imports, whose `decide` gives the plan that our engine would make. */
export function writeTypeScript(tree: ExportedTree): string {
  tree.assertHasTree();
  runnable(tree.document);
  tree.assertPlainActions('TypeScript');
  const expressions = new Expressions(tree);
  const { game, runtime, referred } = expressions;
  const commentsOn = (site: Site): string[] =>
    lineComments(joinNotes(site.within && tree.noteOn(site.within), tree.noteOn(site))).map(
      indented,
    );

  const defines = tree.declarations.filter(({ kind }) => kind === 'define');
  const defining = defines.flatMap(({ name }) => {
    const body = tree.bodyOf(name);
    return [
      ...commentsOn(body),
      `  const ${expressions.nameOf(name)} = () => ${expressions.of(body, 1)};`,
    ];
  });
  const isTeam = tree.trees.length > 1;
  const deciding = tree.trees.flatMap((site, index) => [
    ...commentsOn(site),
    `  ${isTeam ? `if (member === ${index}) ` : ''}${expressions.of(site, 1)};`,
  ]);
  const unused = defines.filter(({ name }) => !referred.has(name));

  const params = tree.declarations.filter((each) => each.kind === 'param');
  const vars = tree.declarations.filter((each) => each.kind === 'var');
  const sets = runtime.has('Set');
  const hasMemory = vars.length > 0 || sets;
  // A strict compiler objects to a parameter that is never read, unless its name starts with `_`.
  const spelt = (name: string, isRead: boolean): string => (isRead ? name : `_${name}`);
  const reads = (list: readonly { name: string }[]): boolean =>
    list.some(({ name }) => referred.has(name));
  const inputs = [
    `${spelt('world', game.asksAnything)}: ${game.perceptionsType}`,
    isTeam && `member: ${tree.trees.map((_, index) => index).join(' | ')}`,
    hasMemory && `${spelt('memory', sets || reads(vars))}: Memory`,
    params.length > 0 && `${spelt('params', reads(params))}: Readonly<Params> = PARAMS`,
  ].filter((input) => input !== false);
  const branches: readonly RuntimeName[] = ['IfElse', 'Select', 'When', 'Do', 'Off'];

  const sections = [
    lineComments(
      joinNotes(
        `Exported by Espalier, for the world ${tree.vocabulary.world}.`,
        tree.noteOn('file'),
      ),
    ),
    game.types(),
    params.length > 0 && [
      'export interface Params {',
      ...params
        .flatMap((each) => [
          ...docComment(joinNotes(`From ${each.least} to ${each.greatest}.`, tree.noteOn(each))),
          `${expressions.nameOf(each.name)}: number;`,
        ])
        .map(indented),
      '}',
      '',
      'export const PARAMS: Readonly<Params> = {',
      ...params.map(({ name, value }) => `  ${expressions.nameOf(name)}: ${value},`),
      '};',
    ],
    hasMemory && [
      '/** What one agent remembers between decisions. */',
      'export interface Memory {',
      ...vars
        .flatMap((each) => [
          ...docComment(tree.noteOn(each)),
          `${expressions.nameOf(each.name)}: number;`,
        ])
        .map(indented),
      '}',
      '',
      'export function newMemory(): Memory {',
      `  return { ${vars.map(({ name, initial }) => `${expressions.nameOf(name)}: ${initial}`).join(', ')} };`,
      '}',
    ],
    branches.some((name) => runtime.has(name)) && [
      '/** It adds to the plan and gives true, or adds nothing and gives false. */',
      'type Branch = () => boolean;',
    ],
    [
      `/** The plan for one decision, which has at least one step.${sets ? ' It updates `memory`.' : ''} */`,
      `export function decide${game.generics}(`,
      ...inputs.map((input) => `  ${input},`),
      `): ${game.stepType}[] {`,
      `  const plan: ${game.stepType}[] = [];`,
      ...(sets ? ['  const next = { ...memory };'] : []),
    ],
    [...[...runtime].map((name) => RUNTIME[name]), ...game.wrappers()].map(indented),
    [...defining, ...unused.map(({ name }) => `  void ${expressions.nameOf(name)};`)],
    deciding,
    [
      ...(sets ? ['  Object.assign(memory, next);'] : []),
      '  return plan.length > 0 ? plan : [{ action: "Wait" }];',
      '}',
    ],
  ];
  const written = sections.filter((lines) => lines !== false).filter(({ length }) => length > 0);
  return `${written.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const WIDTH = 80;

/** Writes nodes as calls that read as the tree does, and notes what they need of the module. */
class Expressions {
  readonly game: Game;
  readonly runtime = new Set<RuntimeName>();
  /** The declarations that something refers to. */
  readonly referred = new Set<string>();
  private readonly names: ReadonlyMap<string, string>;

  constructor(private readonly tree: ExportedTree) {
    const locals = new Namer([...RESERVED, ...Object.keys(RUNTIME)]);
    const fields = new Namer(['__proto__']);
    this.game = new Game(locals);
    // The game's side keeps its names, and a define gives way.
    const functions = new Set(tree.vocabulary.functions.map(({ name }) => identifierOf(name)));
    const defineName = (name: string): string =>
      locals.take(functions.has(name) ? `${name}_` : name);
    this.names = new Map(
      tree.declarations.map(({ kind, name }) => [
        name,
        kind === 'define' ? defineName(identifierOf(name)) : fields.take(identifierOf(name)),
      ]),
    );
  }

  nameOf(declaration: string): string {
    return required(this.names.get(declaration));
  }

  /** Its lines after the first are indented for `depth`. */
  of(site: Site, depth: number): string {
    const text = this.bare(site, depth);
    const isOff = site.marks.some(({ kind }) => kind === 'off');
    return isOff ? `${this.use('Off')}(() => ${text})` : text;
  }

  private bare(site: Site, depth: number): string {
    const { node } = site;
    if (node.kind === 'literal')
      return String(node.type === 'condition' ? node.value === 1 : node.value);
    if (node.kind === 'reference' && node.type !== ANY_TYPE) {
      const name = this.nameOf(node.name);
      if (site.slot.written === 'var') return JSON.stringify(name);
      this.referred.add(node.name);
      if (node.to === 'define') return `${name}()`;
      return node.to === 'param' ? `params.${name}` : `memory.${name}`;
    }
    if (node.kind !== 'call') return `${this.use('Hole')}()`;

    const builtin = builtinOf(node.fn);
    const isRuntime = builtin !== undefined && isRuntimeName(builtin);
    if (!isRuntime && node.fn.slots.some(({ type }) => type === 'action')) {
      throw this.tree.refusal(
        site,
        `${node.fn.name} takes an action, and only the game knows what it does with one.`,
      );
    }
    const name = isRuntime ? this.use(builtin) : this.game.nameOf(node.fn);
    const children = site.children.map((child) => {
      const isLazy = child.slot.type === 'action' || builtin === 'And' || builtin === 'Or';
      const text = (isLazy ? '() => ' : '') + this.of(child, depth + 1);
      return { text, comments: lineComments(this.tree.noteOn(child)) };
    });
    const width = children.reduce((sum, { text }) => sum + text.length + 2, name.length);
    if (
      width <= WIDTH &&
      children.every(({ text, comments }) => !comments[0] && !text.includes('\n'))
    )
      return `${name}(${children.map(({ text }) => text).join(', ')})`;
    const lines = children.flatMap(({ text, comments }) => [...comments, `${text},`]);
    return `${name}(${lines.map((line) => `\n${indentOf(depth + 1)}${line}`).join('')}\n${indentOf(depth)})`;
  }

  private use(name: RuntimeName): string {
    this.runtime.add(name);
    return name;
  }
}
