import type { TreeDocument } from '../../checking/document';
import { indentAt } from '../../edits/lines';
import type { Change, TextEdit } from '../../edits/text-edit';
import type { Span } from '../../syntax/diagnostics';
import type { XmlElement } from '../syntax';
import { styleOf } from './style';

const LINE_BREAK = /\r\n?|\n/g;

/**
 * Gives each element a line of its own, indented in the file's own way. Only white space between tags,
 * and before an attribute that starts a line, changes. XML that is not well formed is left as it is.
 */
export function formatXml({ xml }: TreeDocument): Change {
  if (!xml) return [];
  const { root, source } = xml.own;
  const { text } = source;
  const { lineBreak, indent: level } = styleOf(xml.own);
  const edits: TextEdit[] = [];

  /** One empty line stays, since it sets groups apart. */
  const breakLine = (start: number, end: number, indent: string, isOptional: boolean): void => {
    const gap = text.slice(start, end);
    const breaks = gap.match(LINE_BREAK)?.length ?? 0;
    if (/\S/.test(gap) || (isOptional && breaks === 0)) return;
    const wanted = lineBreak.repeat(breaks > 1 ? 2 : 1) + indent;
    if (wanted !== gap) edits.push({ start, end, text: wanted });
  };

  const layOut = (element: XmlElement, indent: string): void => {
    const { attributes, children, content, lastComments } = element;
    let previous: Span = element.head;
    for (const attribute of attributes) {
      if (/[\r\n]/.test(text.slice(previous.end, attribute.start))) {
        // Attributes are often lined up under the first, so they move as far as their element does.
        const [outer, inner] = [indentAt(text, element.start), indentAt(text, attribute.start)];
        const hanging = (inner.startsWith(outer) && inner.slice(outer.length)) || level;
        breakLine(previous.end, attribute.start, indent + hanging, true);
      }
      previous = attribute;
    }
    // White space beside a text is part of that text.
    if (!content || element.texts.length > 0) return;
    let done = content.start;
    const place = ({ start, end }: Span, isComment: boolean): void => {
      breakLine(done, start, indent + level, isComment);
      done = end;
    };
    for (const child of children) {
      for (const comment of child.comments) place(comment, true);
      place(child, false);
      layOut(child, indent + level);
    }
    for (const comment of lastComments) place(comment, true);
    breakLine(done, content.end, indent, children.length === 0);
  };

  layOut(root, indentAt(text, root.start));
  if (root.end === text.length) edits.push({ start: root.end, end: root.end, text: lineBreak });
  return edits;
}
