import { getOrInsert } from '../../../collections';
import { INDENT, indentAt, lineBreakOf, startsLine } from '../../edits/lines';
import { HOLE_ID, idOf, isCategory, isSubTree } from '../library';
import { nodesIn } from '../models';
import type { XmlFile } from '../project';
import { elementsOf } from '../syntax';

/** How a file is written, which is how anything new in it is. */
export interface Style {
  readonly lineBreak: string;
  /** What each level adds. */
  readonly indent: string;
  readonly quote: string;
  /** `/>`, with a space before it or without. */
  readonly emptyEnd: string;
  /** Whether a leaf is `<Action ID="Name"/>` rather than `<Name/>`. */
  readonly namesCategories: boolean;
}

/** So many elements tell how a file is written. */
const SAMPLE = 500;

const styles = new WeakMap<XmlFile, Style>();

export function styleOf(file: XmlFile): Style {
  return getOrInsert(styles, file, observed);
}

function commonest<Item>(items: readonly Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].toSorted(([, a], [, b]) => b - a)[0]?.[0];
}

function observed(file: XmlFile): Style {
  const { text } = file.source;
  const elements = elementsOf(file.root).slice(0, SAMPLE);
  const steps = elements.flatMap(({ start, parent }) => {
    if (!parent || !startsLine(text, start) || !startsLine(text, parent.start)) return [];
    const [inner, outer] = [indentAt(text, start), indentAt(text, parent.start)];
    return inner.startsWith(outer) ? inner.slice(outer.length) || [] : [];
  });
  const quotes = elements.flatMap(({ attributes }) =>
    attributes.map(({ inner }) => text[inner.end]),
  );
  const spaced = elements.flatMap(({ content, end }) => (content ? [] : text[end - 3] === ' '));
  const leaves = nodesIn(file)
    .slice(0, SAMPLE)
    .filter((each) => each.children.length === 0 && !isSubTree(each));
  const named = leaves.filter((each) => idOf(each) !== HOLE_ID);
  return {
    lineBreak: lineBreakOf(text),
    indent: commonest(steps) ?? INDENT,
    quote: commonest(quotes) ?? '"',
    emptyEnd: commonest(spaced) ? ' />' : '/>',
    namesCategories: commonest(named.map(({ name }) => isCategory(name))) ?? false,
  };
}
