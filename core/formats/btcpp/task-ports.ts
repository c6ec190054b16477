import { type InputError, required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import { constantIn, type Node, slotIn, walk } from '../../language/program/node';
import { writtenRoots } from '../../language/program/program';
import { withKeysRenamed } from '../../language/script/parse';
import type { Constant, Slot } from '../../language/vocabulary/vocabulary';
import { keyIn } from '../../language/xml/library';
import { shortened } from '../../wording';
import type { ExportedTree } from '../exported-tree';
import { identifierOf, Namer } from '../namer';
import { type Item, keysAt, valueOf } from './items';

/** How a task tree's `var`s, constants and scripts are spelt in XML. */
export class PortWriter {
  private readonly keys = new Map<string, string>();
  /** The `var`s whose times are in seconds, which is all but those that stand for keys of XML. */
  private readonly inSeconds = new Set<string>();
  private readonly namer: Namer;
  private carriers = 0;

  constructor(private readonly tree: ExportedTree) {
    const named: string[] = [];
    for (const root of writtenRoots(tree.document))
      walk(root, (node) => named.push(...keysAt(node)));
    this.namer = new Namer(named);
    for (const each of tree.declarations) {
      if (each.kind !== 'var') continue;
      const { name: key } = takeName('key', tree.noteOn(each));
      // A script must be able to name one that has a value to be given.
      const isSpelt = each.isKey || identifierOf(each.name) === each.name;
      this.keys.set(
        each.name,
        key ?? (isSpelt ? each.name : this.namer.take(identifierOf(each.name))),
      );
      if (!each.isKey) this.inSeconds.add(each.name);
    }
  }

  key(name: string): string {
    return name.replace(/[^@].*/, (bare) => this.keys.get(bare) ?? bare);
  }

  /** A key for a value on its way to the next node. */
  newCarrier(): string {
    for (let number = ++this.carriers; ; number = ++this.carriers)
      if (this.namer.take(`_v${number}`) === `_v${number}`) return `_v${number}`;
  }

  isKey(node: Node): boolean {
    return node.kind === 'reference' && !this.inSeconds.has(node.name.replace(/^@/, ''));
  }

  /** The attribute for a constant or a `var`, which need no step to work them out. */
  plain(argument: Item, { unit }: Pick<Slot, 'unit'>): string | undefined {
    const { node } = valueOf(argument);
    if (node.kind === 'reference')
      return unit === 'seconds' && !this.isKey(node) ? undefined : `{${this.key(node.name)}}`;
    if (node.kind === 'text' && node.type === 'script')
      return withKeysRenamed(node.value, (name) => this.key(name));
    const value = constantIn(node);
    if (typeof value === 'string' && keyIn(value) !== undefined)
      throw this.refusal(
        argument,
        `BehaviorTree.CPP would take the text "${shortened(value)}" for a key.`,
      );
    if (typeof value !== 'number' || !unit) return value?.toString();
    return String(unit === 'count' ? Math.round(value) : Math.max(0, Math.round(1000 * value)));
  }

  /** A statement of a script. A number has a point, since a key that starts whole stays whole. */
  assignment(name: string, value: Constant, refuse: (message: string) => InputError): string {
    if (typeof value === 'string' && value.includes("'"))
      throw refuse(
        `A script of BehaviorTree.CPP cannot hold the apostrophe in "${shortened(value)}".`,
      );
    const spelt =
      typeof value === 'string' ? `'${value}'` : String(value).replace(/^-?\d+$/, '$&.0');
    return `${this.key(name)} := ${spelt}`;
  }

  refusal({ site }: Item, message: string): InputError {
    return this.tree.refusal(site, message);
  }
}

export const slotOf = ({ node }: Item, index: number): Slot => required(slotIn(node, index));
