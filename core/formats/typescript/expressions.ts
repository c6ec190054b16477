import { required } from '../../errors';
import type { Site } from '../../language/edits/outline';
import { ANY_TYPE } from '../../language/vocabulary/vocabulary';
import { indentOf } from '../../markup';
import type { ExportedTree } from '../exported-tree';
import { builtinOf } from '../functions';
import { identifierOf, Namer } from '../namer';
import { Game } from './game';
import { lineComments, RESERVED, RUNTIME, type RuntimeName } from './runtime';

const WIDTH = 80;

/** Writes nodes as calls that read as the tree does, and notes what they need of the module. */
export class Expressions {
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
      return { define: `${name}()`, param: `params.${name}`, var: `memory.${name}` }[node.to];
    }
    if (node.kind !== 'call') return `${this.use('Hole')}()`;

    const builtin = builtinOf(node.fn);
    const isRuntime = builtin !== undefined && Object.hasOwn(RUNTIME, builtin);
    if (!isRuntime && node.fn.slots.some(({ type }) => type === 'action')) {
      throw this.tree.refusal(
        site,
        `${node.fn.name} takes an action, and only the game knows what it does with one.`,
      );
    }
    const name = isRuntime ? this.use(builtin as RuntimeName) : this.game.nameOf(node.fn);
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
