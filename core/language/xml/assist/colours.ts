import type { Token } from '../../assist/colours';
import type { TreeDocument } from '../../checking/document';
import { decimalValue } from '../../syntax/syntax';
import { type TypeName, UNTYPED } from '../../vocabulary/vocabulary';
import { ATTACHMENT_ATTRIBUTES, HOLE_ID, isCategory, keyIn } from '../library';

/** What a line starts within: nothing, a comment, a tag, or the quotes of a value that has this role. */
export type LineState = 'text' | 'comment' | 'tag' | `${'"' | "'"}${string}`;

/**
 * The type of each node that a file can name, if that is not `task`. Any new name is taken for a task, so
 * typing one leaves this as it is, and the text need not be coloured again at each key.
 */
export function nodeTypesOf({ vocabulary }: TreeDocument): Map<string, TypeName> {
  const others = vocabulary.functions.filter(({ type }) => type !== 'task');
  return new Map(others.map(({ name, type }) => [name, type]));
}

const STRUCTURE =
  /^(?:root|include|BehaviorTree|TreeNodes?Model|description|Metadata(?:Fields)?|Parameter|\w+_port|\?xml)$/;
const SCRIPTS = new Set([...ATTACHMENT_ATTRIBUTES, 'code', 'if']);

const PATTERNS = {
  text: /(<!--)|(<\/?)([^\s/>]*)|[^<]+/y,
  tag: /([/?]?>)|(["'])|([^\s"'=/>]+)|[^]/y,
};

/** Colours a line as the graph colours its nodes, and says what the next line starts within. */
export function xmlTokensOf(
  line: string,
  first: LineState,
  types: ReadonlyMap<string, TypeName>,
): { tokens: Token[]; state: LineState } {
  const tokens: Token[] = [];
  let [state, at, attribute] = [first, 0, ''];
  const add = (role: string, length: number): void => {
    if (length > 0) tokens.push({ start: at, role });
    at += length;
  };
  /** Takes the rest of a comment or a value, which may go on to the next line. */
  const through = (closer: string, role: string, next: LineState): void => {
    const end = line.indexOf(closer, at);
    add(role, (end < 0 ? line.length : end + closer.length) - at);
    if (end >= 0) state = next;
  };
  while (at < line.length) {
    if (state === 'comment') through('-->', 'comment', 'text');
    else if (state !== 'text' && state !== 'tag') through(state.charAt(0), state.slice(1), 'tag');
    else {
      const pattern = PATTERNS[state];
      pattern.lastIndex = at;
      const [whole = ' ', opener, mark, name] = pattern.exec(line) ?? [];
      if (state === 'text' && mark) {
        add('bracket', mark.length);
        add(roleOfTag(name ?? '', types), whole.length - mark.length);
        state = 'tag';
      } else if (state === 'text') {
        add(opener ? 'comment' : 'port', whole.length);
        if (opener) state = 'comment';
      } else if (mark === '"' || mark === "'") {
        const role = roleOfValue(attribute, line.slice(at + 1).split(mark, 1)[0] ?? '', types);
        add(role, 1);
        state = `${mark}${role}`;
      } else {
        add(name ? 'port' : 'bracket', whole.length);
        attribute = name ?? attribute;
        if (opener) state = 'text';
      }
    }
  }
  return { tokens: tokens.length > 0 ? tokens : [{ start: 0, role: 'unknown' }], state };
}

function roleOfTag(name: string, types: ReadonlyMap<string, TypeName>): string {
  if (STRUCTURE.test(name) || isCategory(name)) return 'keyword';
  return types.get(name) ?? 'task';
}

function roleOfValue(
  attribute: string,
  text: string,
  types: ReadonlyMap<string, TypeName>,
): string {
  if (attribute === 'ID') return text === HOLE_ID ? 'hole' : (types.get(text) ?? 'task');
  if (SCRIPTS.has(attribute)) return 'script';
  if (keyIn(text) !== undefined) return UNTYPED;
  if (decimalValue(text) !== undefined) return 'number';
  return text === 'true' || text === 'false' ? 'condition' : 'string';
}
