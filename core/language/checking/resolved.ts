import { LIMITS } from '../../limits';
import {
  call,
  conditionLiteral,
  depthOf,
  marked,
  type Node,
  numberLiteral,
  reference,
  sizeOf,
} from '../program/node';
import { declaredType, expand, type Program } from '../program/program';
import { typedAs } from '../vocabulary/variants';
import {
  fitsSlot,
  type FunctionSpec,
  leastChildren,
  ROOT_SLOT,
  type Slot,
  slotAt,
  UNTYPED,
} from '../vocabulary/vocabulary';
import { errorsOf, runnable, type TreeDocument } from './document';

/** The lines that `printProgram` puts before the trees. */
const HEADING = /^(?:\((?:world|define|param|var) .*\n)*/;
/** A run's trees use different sets of its declarations, and so have different headings. */
const HEADINGS_KEPT = 64;

const UNDER_OFF: Slot = { label: '', type: 'action' };

const [NEWLINE, SPACE, OPEN, CLOSE] = [0x0a, 0x20, 0x28, 0x29];

/** What the words of a tree mean under one heading. */
interface SymbolTable extends Omit<Program, 'trees'> {
  readonly functions: ReadonlyMap<string, FunctionSpec>;
  readonly leaves: ReadonlyMap<string, Node>;
  /** How far the written trees can go, even if every leaf were the greatest `define`. */
  readonly mostNodes: number;
  readonly mostDepth: number;
}

/**
 * Reads the texts that `printProgram` gives several times faster than the parser, since it keeps
 * no positions and explains no faults. Any text that it is not sure of goes to the parser, so it
 * takes and refuses just what that does.
 */
export class ResolvedReader {
  private readonly symbolTables = new Map<string, SymbolTable | undefined>();

  constructor(private readonly parse: (text: string) => TreeDocument) {}

  read(text: string): Program {
    const heading = HEADING.exec(text)?.[0] ?? '';
    const symbols = text.length <= LIMITS.treeFileBytes && this.symbolTableOf(heading);
    const trees = symbols && new Scanner(text, heading.length, symbols).trees();
    if (!trees) return runnable(this.parse(text));
    return { vocabulary: symbols.vocabulary, declarations: symbols.declarations, trees };
  }

  private symbolTableOf(heading: string): SymbolTable | undefined {
    if (!this.symbolTables.has(heading)) {
      if (this.symbolTables.size === HEADINGS_KEPT) this.symbolTables.clear();
      this.symbolTables.set(heading, symbolTableOf(this.parse(heading)));
    }
    return this.symbolTables.get(heading);
  }
}

function symbolTableOf(heading: TreeDocument): SymbolTable | undefined {
  const { vocabulary, declarations, trees, source } = heading;
  if (errorsOf(heading).length > 0 || trees.length > 0 || source.text.includes('?'))
    return undefined;
  if (declarations.some((each) => each.kind === 'define' && each.slots)) return undefined;
  const hidden = new Set(declarations.map(({ name }) => vocabulary.find(name)));
  const functions = vocabulary.functions.filter((fn) => !hidden.has(fn));
  const names = declarations.map((each): [string, Node] => [
    each.name,
    reference(each.name, each.kind, declaredType(each)),
  ]);
  const expansions = expand({ vocabulary, declarations, trees: names.map(([, node]) => node) });
  const greatest = (measure: (node: Node) => number): number =>
    expansions.reduce((most, node) => Math.max(most, measure(node)), 1);
  return {
    vocabulary,
    declarations,
    functions: new Map(functions.map((fn) => [fn.name, fn])),
    leaves: new Map([
      ...functions
        .filter((fn) => leastChildren(fn) === 0)
        .map((fn) => [fn.name, call(fn)] as const),
      ...[true, false].map((value) => [String(value), conditionLiteral(value)] as const),
      ...names,
    ]),
    mostNodes: LIMITS.nodes / greatest(sizeOf),
    mostDepth: LIMITS.depth + 1 - greatest(depthOf),
  };
}

/** Each of its methods gives nothing once the text is not a sound one in the printed form. */
class Scanner {
  private nodes = 0;

  constructor(
    private readonly text: string,
    private at: number,
    private readonly symbols: SymbolTable,
  ) {}

  trees(): Node[] | undefined {
    const trees: Node[] = [];
    do {
      const tree = this.node(ROOT_SLOT, 1);
      if (!tree || trees.push(tree) > LIMITS.team) return undefined;
    } while (this.take(NEWLINE) && this.at < this.text.length);
    return this.at === this.text.length ? trees : undefined;
  }

  private node(slot: Slot, depth: number): Node | undefined {
    const { mostNodes, mostDepth } = this.symbols;
    if (++this.nodes > mostNodes || depth > mostDepth) return undefined;
    const node = this.take(OPEN) ? this.branch(slot, depth) : this.leaf(slot);
    return node && fills(node, slot) ? node : undefined;
  }

  private branch(place: Slot, depth: number): Node | undefined {
    const word = this.word();
    if (word === 'lock' || word === 'off') {
      const child = this.take(SPACE) && this.node(word === 'lock' ? place : UNDER_OFF, depth + 1);
      return child && this.take(CLOSE) ? marked(word, child) : undefined;
    }
    let fn = this.symbols.functions.get(word);
    // Ports are for the parser.
    if (!fn || fn.ports) return undefined;
    const children: Node[] = [];
    while (this.take(SPACE)) {
      const slot = slotAt(fn, children.length);
      const child =
        slot && this.node(fn.generic && children.length === 0 ? anyValueIn(slot) : slot, depth + 1);
      if (!child) return undefined;
      if (children.push(child) === 1) fn = typedAs(fn, child.type);
    }
    return this.take(CLOSE) && children.length >= leastChildren(fn)
      ? call(fn, children)
      : undefined;
  }

  private leaf({ unit }: Slot): Node | undefined {
    const word = this.word();
    const known = this.symbols.leaves.get(word);
    if (known) return known;
    const digits = unit === 'seconds' && word.endsWith('s') ? word.slice(0, -1) : word;
    const value = Number(digits);
    return Number.isFinite(value) && String(value) === digits ? numberLiteral(value) : undefined;
  }

  private word(): string {
    const { text, at: start } = this;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code <= SPACE || code === CLOSE) break;
    }
    this.at = end;
    return text.slice(start, end);
  }

  private take(code: number): boolean {
    const isNext = this.at < this.text.length && this.text.charCodeAt(this.at) === code;
    if (isNext) this.at++;
    return isNext;
  }
}

/** The first child of a `generic` function decides the type of its slots. */
const anyValueIn = ({ label, written }: Slot): Slot => ({ label, type: UNTYPED, written });

function fills(node: Node, slot: Slot): boolean {
  const { type, written } = slot;
  if (written === 'var' && (node.kind !== 'reference' || node.to !== 'var')) return false;
  if (node.type !== type && !fitsSlot(node.type, slot)) return false;
  return written !== 'salt' || (node.kind === 'literal' && Number.isSafeInteger(node.value));
}
