import { mentionsIn } from '../script/parse';
import type { Span } from '../syntax/diagnostics';
import { TASKS } from '../vocabulary/tasks';
import type { Slot } from '../vocabulary/vocabulary';
import {
  ATTACHMENT_ATTRIBUTES,
  attributeOf,
  idOf,
  isPortName,
  portKeyIn,
  taskWithId,
} from './library';
import type { Models } from './models';
import type { XmlFile } from './project';
import { spanInValue, type XmlAttribute, type XmlElement } from './syntax';
import { takesScript } from './values';

/** Where an attribute names a key of the blackboard. */
export interface KeyMention {
  /** Without the `@` that makes it the root's. */
  readonly name: string;
  readonly attribute: XmlAttribute;
  /** Its name in the file or, in `{=}`, the sign that stands for it. */
  readonly span: Span;
}

/** The slot of one of the library's nodes that an attribute fills. */
function slotFor(
  file: XmlFile,
  element: XmlElement,
  port: string,
  models: Models,
): Slot | undefined {
  const id = idOf(element);
  const task = models.nodes.get(id)?.declared ? undefined : taskWithId(id, file.version);
  const { slots = [], ports = [] } = task ? TASKS[task] : {};
  return (
    task &&
    [...slots, ...ports].find(({ label }) => attributeOf(task, label, file.version) === port)
  );
}

/** The key in a port's braces. */
export function bracedKey(
  { source, version }: XmlFile,
  element: XmlElement,
  attribute: XmlAttribute,
  port: string,
): KeyMention[] {
  const { value, inner } = attribute;
  const name = portKeyIn(value, port, element, version)?.replace(/^@/, '');
  if (!name) return [];
  const written = portKeyIn(value, '=', element, version) === '=' ? '=' : name;
  const at = value.lastIndexOf(written);
  return [{ name, attribute, span: spanInValue(source.text, inner, at, written.length) }];
}

/** The keys that a node names, in its ports and its scripts. A SubTree's ports are keys of its own tree, and not these. */
export function keysIn(file: XmlFile, element: XmlElement, models: Models): KeyMention[] {
  return element.attributes.flatMap((attribute) => {
    const { name: port, value, inner } = attribute;
    const slot = slotFor(file, element, port, models);
    const mention = ({ name: written, at }: { name: string; at: number }): KeyMention => {
      const name = written.replace(/^@/, '');
      const start = at + written.length - name.length;
      return { name, attribute, span: spanInValue(file.source.text, inner, start, name.length) };
    };
    if (ATTACHMENT_ATTRIBUTES.includes(port) || (slot && takesScript(slot)))
      return mentionsIn(value).map(mention);
    if (!isPortName(port)) return [];
    const isBare =
      slot?.written === 'var' ? value !== '' : isOldRemapping(file, element, port, value);
    return isBare && portKeyIn(value, port, element, file.version) === undefined
      ? [mention({ name: value, at: 0 })]
      : bracedKey(file, element, attribute, port);
  });
}

/** In version 3, a `SubTree` joins its ports to keys that are written without braces. */
export function isOldRemapping(
  file: XmlFile,
  element: XmlElement,
  port: string,
  text: string,
): boolean {
  return (
    file.version === 3 && element.name === 'SubTree' && isPortName(port) && /^[A-Za-z_]/.test(text)
  );
}
