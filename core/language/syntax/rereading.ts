import { countUpTo } from '../../collections';
import { LIMITS } from '../../limits';
import { growthOf, type TextEdit } from '../edits/text-edit';
import { Problems, type SourceFile, type Span } from './diagnostics';
import { otherToolProblem } from './other-tools';
import { type Comment, type List, readSyntax, type Syntax, type SyntaxFile } from './syntax';

/** The items of a list that an edit touches, with the text between their untouched neighbours. */
interface Stretch extends Span {
  readonly list: List;
  /** The index of the first of them, and of the item after the last. */
  readonly from: number;
  readonly to: number;
}

/**
 * The syntax of `source`, which `edit` made of an earlier text. Only the items that the edit touches
 * are read again. It gives nothing if the whole file must be, as when a bracket has lost its partner.
 */
export function rereadSyntax(
  earlier: SyntaxFile,
  edit: TextEdit,
  source: SourceFile,
): SyntaxFile | undefined {
  if (!earlier.balanced || otherToolProblem(source.text)) return undefined;
  const shift = growthOf(edit);
  const stretches = stretchesAround(edit, earlier.forms);
  let tried = 0;
  for (let stretch; (stretch = stretches.pop());) {
    // The least edit between two texts need not be balanced by itself, so a wider stretch may be.
    const text = source.text.slice(stretch.start, stretch.end + shift);
    if (text.length < 2 * tried) continue;
    tried = text.length;
    // Read by itself, it would not know how deep it stands.
    if (stretches.length + text.split('(').length > LIMITS.depth) return undefined;
    // The stretch stands by itself only if these two brackets are partners.
    const read = readSyntax({ file: source.file, text: `(${text})` }, new Problems());
    const [whole] = read.forms;
    if (!read.balanced || whole?.kind !== 'list' || whole.end <= text.length + 1) continue;

    const { start, end, from, to } = stretch;
    const fresh = whole.items.map((item) => shifted(item, start - 1));
    const items = spliced(stretch.list.items, from, to, fresh, shift);
    return {
      forms: replacing(
        stretch.list,
        items,
        [earlier.forms, ...stretches.map(({ list }) => list.items)],
        shift,
      ),
      comments: [
        ...earlier.comments.filter((comment) => comment.end <= start),
        ...read.comments.map((comment) => shiftedComment(comment, start - 1)),
        ...earlier.comments.flatMap((each) =>
          each.start < end ? [] : shiftedComment(each, shift),
        ),
      ],
      balanced: true,
    };
  }
  return undefined;
}

/** One for each list that has all of the edit between its brackets, outermost first. */
function stretchesAround(edit: Span, forms: readonly Syntax[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (let items = forms; ;) {
    const list = items[countUpTo(items, edit.start - 1, ({ start }) => start) - 1];
    if (list?.kind !== 'list' || list.end <= edit.end) return stretches;
    items = list.items;
    const from = countUpTo(items, edit.start - 1, ({ end }) => end);
    const to = countUpTo(items, edit.end, ({ start }) => start);
    const [start, end] = [items[from - 1]?.end ?? list.start + 1, items[to]?.start ?? list.end - 1];
    stretches.push({ list, from, to, start, end });
  }
}

/** The file's forms, with other items in one list. `levels` are the items of all that holds it, outermost first. */
function replacing(
  list: List,
  items: readonly Syntax[],
  levels: readonly (readonly Syntax[])[],
  shift: number,
): readonly Syntax[] {
  return levels.reduceRight((inner, level) => {
    const index = countUpTo(level, list.start, ({ start }) => start) - 1;
    const { start, end } = level[index] ?? list;
    const changed: List = { kind: 'list', start, end: end + shift, items: inner };
    return spliced(level, index, index + 1, [changed], shift);
  }, items);
}

function spliced(
  items: readonly Syntax[],
  from: number,
  to: number,
  fresh: readonly Syntax[],
  shift: number,
): Syntax[] {
  const later = items.slice(to).map((item) => shifted(item, shift));
  return items.slice(0, from).concat(fresh, later);
}

/** The same syntax, further on in its file. */
export function shifted(item: Syntax, by: number): Syntax {
  if (by === 0) return item;
  const [start, end] = [item.start + by, item.end + by];
  return item.kind === 'list'
    ? { kind: 'list', start, end, items: item.items.map((inner) => shifted(inner, by)) }
    : { kind: item.kind, start, end, text: item.text };
}

export function shiftedComment({ start, end, text }: Comment, by: number): Comment {
  return { start: start + by, end: end + by, text };
}
