import { groupBy } from '../../../collections';
import { walk } from '../../../language/program/node';
import type { Models, PortModel } from '../../../language/xml/models';
import { originOf } from '../../../language/xml/origins';
import { shortened } from '../../../wording';
import { wordOf } from '../../tasks/spelling';
import { type Access, spanOfUse } from '../accesses';
import type { Findings } from '../findings';
import type { Located } from '../located';

/** A port of one of the user's own nodes, if a model declares it. */
export function declaredPort(
  owner: Located,
  label: string | undefined,
  models: Models,
): PortModel | undefined {
  const model = owner.kind === 'call' ? models.nodes.get(owner.fn.name) : undefined;
  return model?.declared && model.ports.find(({ name }) => name === label);
}

/** Finds the outputs that have nowhere to go. Version 3 takes a bare name for a key, and version 4 a bare `=`. */
export function lintOutputs(tree: Located, findings: Findings): void {
  walk(tree, (node) => {
    if (node.kind !== 'call') return;
    for (const [index, { direction, label }] of node.fn.slots.entries()) {
      const child = node.children[index];
      if (direction !== 'output' || child?.kind !== 'text' || originOf(child)?.file.version === 3)
        continue;
      const text = child.value.trim();
      if (text === '' || text === '=') continue;
      const key = /^@?[A-Za-z_]\w*$/.test(text) ? text : 'key';
      const message = `${label} is an output of ${wordOf(node)}, and "${shortened(text)}" is no key, so nothing is stored. Write {${key}}.`;
      findings.add('warning', child.word, message);
    }
  });
}

const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    int8: 'signed char',
    uint8: 'unsigned char',
    int16: 'short',
    uint16: 'unsigned short',
    int32: 'int',
    uint32: 'unsigned int',
    unsigned: 'unsigned int',
    int64: 'long',
    uint64: 'unsigned long',
    size: 'unsigned long',
    float32: 'float',
    float64: 'double',
  }),
);

/** A compiler spells a type out in full, and people who write a model leave out what they can. */
function plainType(type: string): string {
  return type
    .replaceAll(/\w+::|\bconst\b/g, '')
    .replaceAll(/\s*([<>,])\s*/g, '$1')
    .replaceAll(/_<allocator<void>>|,allocator<(?:[^<>]|<[^<>]*>)*>/g, '')
    .replaceAll(/basic_string<char(?:,char_traits<char>)?>/g, 'string')
    .replaceAll(/\b[a-z][\w ]*/g, (word) => SYNONYMS.get(word.replace(/_t$/, '')) ?? word)
    .trim();
}

/** A pointer may be converted to another, and a duration has too many spellings to compare. */
const FITS_OTHERS = /^(?:|void|Any|AnyTypeAllowed)$|Ptr\b|_ptr\b|^duration</;

/** Finds the keys that ports of two types share. The library converts only one that was first a string. */
export function lintKeyTypes(uses: readonly Access[], models: Models, findings: Findings): void {
  const typed = uses.flatMap((use) => {
    const { type = '' } = declaredPort(use.owner, use.slot?.label, models) ?? {};
    const plain = plainType(type);
    return FITS_OTHERS.test(plain) ? [] : [{ use, type, plain }];
  });
  for (const [{ name }, [first, ...rest]] of groupBy(typed, ({ use }) => use.entry)) {
    const other = rest.find(({ plain }) => plain !== first?.plain);
    if (!first || !other || first.plain === 'string') continue;
    const [a, b] = [first, other].map(
      ({ use, type }) => `${shortened(type, 60)} to ${wordOf(use.owner)}'s ${use.slot?.label}`,
    );
    const message = `${name} is ${a}, but ${b}. The library refuses a key of two types, so use two keys or mend the model.`;
    findings.add('warning', spanOfUse((other.use.child.word ? other : first).use), message);
  }
}
