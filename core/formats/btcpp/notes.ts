import { remarksAround } from '../../language/xml/captions';
import type { XmlFile } from '../../language/xml/project';
import { valueIn, type XmlComment, type XmlElement } from '../../language/xml/syntax';
import { joinNotes } from '../imported-tree';

export const linesOf = (comments: readonly (XmlComment | undefined)[]): string | undefined =>
  joinNotes(
    ...comments.map((comment) =>
      comment?.text.trim().replaceAll(/[ \t]*(?:\r\n?|\n)[ \t]*/g, '\n'),
    ),
  );

/** An element's comments and description. A comment at the end of a line is about the element on that line. */
export function noteOn({ source: { text } }: XmlFile, element: XmlElement): string | undefined {
  const besideOf = (each: XmlElement | undefined): XmlComment | undefined =>
    each && each.name !== 'BehaviorTree' && each.parent?.parent
      ? remarksAround(text, each).beside
      : undefined;
  const { comments, lastComments, parent, children } = element;
  const previous =
    comments.length > 0 ? parent?.children[parent.children.indexOf(element) - 1] : undefined;
  const taken = [besideOf(previous), besideOf(children.at(-1))];
  const own = (all: readonly XmlComment[]): XmlComment[] =>
    all.filter((each) => !taken.includes(each));
  return joinNotes(
    linesOf([...own(comments), besideOf(element)]),
    valueIn(element, '_description'),
    linesOf(own(lastComments)),
  );
}
