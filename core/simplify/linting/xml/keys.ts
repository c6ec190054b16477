import { groupBy } from '../../../collections';
import { required } from '../../../errors';
import { childLabelled } from '../../../language/program/node';
import { autoremapOf } from '../../../language/xml/library';
import type { Models } from '../../../language/xml/models';
import { originOf } from '../../../language/xml/origins';
import type { Blackboard, Entry } from '../../../tasks/blackboard';
import { nearestName } from '../../../wording';
import { wordOf } from '../../tasks/spelling';
import { type Accesses, type Joint, spanOfUse } from '../accesses';
import { type Findings, MOST_REPORTED } from '../findings';
import { type Key, keysOf, meantBy } from './key-facts';

/*
 * The program may write any key of the root's blackboard, so that a tree never does is no fault.
 * What is left are keys that a SubTree cuts off, and keys that are nearly another's name.
 */

/** How a SubTree would share a key, in its version's words. */
function sharingAdvice({ node, sharesAll }: Joint, name: string): string {
  const { element, file } = required(originOf(node));
  const isBare = file.version === 3 && element.name === 'SubTree';
  const all =
    sharesAll || name.startsWith('_')
      ? ''
      : `, or ${autoremapOf(element.name, file.version)}="true"`;
  return name.startsWith('_')
    ? 'A key that starts with "_" is never shared, so rename it.'
    : `Give the SubTree ${name}="${isBare ? name : `{${name}}`}"${all}.`;
}

class KeyLinter {
  private readonly keys: readonly Key[];
  private readonly byEntry: ReadonlyMap<Entry, Key>;
  private readonly byBoard: ReadonlyMap<Blackboard, readonly Key[]>;

  constructor(
    private readonly accesses: Accesses,
    models: Models,
    private readonly findings: Findings,
  ) {
    this.keys = keysOf(accesses, models);
    this.byEntry = new Map(this.keys.map((key) => [key.entry, key]));
    this.byBoard = groupBy(this.keys, ({ entry }) => entry.board);
  }

  lint(): void {
    // One that is both written and read makes sense as it is.
    const lone = this.keys.filter(
      ({ read, isWritten, mayBeWritten, uses }) =>
        uses.length === 1 || (!isWritten && !mayBeWritten) || (!read && !mayBeWritten),
    );
    for (const key of lone.slice(0, 5 * MOST_REPORTED))
      if (!this.lintCutOff(key) && !this.lintSpelling(key)) this.lintEmpty(key);
    this.lintBareNames();
  }

  private keyAt(board: Blackboard, name: string): Key | undefined {
    return this.byEntry.get(board.entry(name));
  }

  /** A key that has a namesake across the edge of a SubTree, which would give it its value. */
  private lintCutOff({ entry, read, isWritten, mayBeWritten, uses }: Key): boolean {
    const { joints } = this.accesses;
    const { name, board } = entry;
    if (isWritten || (mayBeWritten && uses.length > 1)) return false;
    const span = spanOfUse(read ?? required(uses[0]));
    const own = joints.get(board);
    for (let joint = own; own && joint; joint = joints.get(joint.outer)) {
      const outside = this.keyAt(joint.outer, name);
      if (!outside) continue;
      const message = `${name} is ${outside.isWritten ? 'written' : 'also used'} outside the ${wordOf(own.node)}, which has a blackboard of its own. ${sharingAdvice(own, name)}`;
      this.findings.add(mayBeWritten ? 'hint' : 'warning', span, message);
      return true;
    }
    const inner = board.inner.find((each) =>
      this.byBoard
        .get(each)
        ?.some((key) => key.entry.name === name && !key.entry.exists && key.isWritten && !key.read),
    );
    const joint = inner && joints.get(inner);
    if (!joint || mayBeWritten) return false;
    const message = `${name} is written only inside the ${wordOf(joint.node)}, which has a blackboard of its own. ${sharingAdvice(joint, name)}`;
    this.findings.add('warning', span, message);
    return true;
  }

  private lintSpelling(key: Key): boolean {
    const { entry, uses, isWritten, mayBeWritten } = key;
    const meant = entry.exists ? undefined : meantBy(key, this.byBoard.get(entry.board) ?? []);
    if (!meant) return false;
    const isSure = !isWritten && !mayBeWritten && meant.isWritten;
    const fact = isSure
      ? `Nothing in the tree writes ${entry.name}`
      : `${entry.name} and ${meant.entry.name} are two keys`;
    this.findings.add(
      isSure ? 'warning' : 'hint',
      spanOfUse(required(uses[0])),
      `${fact}. Did you mean ${meant.entry.name}?`,
    );
    return true;
  }

  /** A program seldom reaches into a subtree's blackboard. */
  private lintEmpty({ entry: { name, board }, read, isWritten, mayBeWritten }: Key): void {
    const joint = this.accesses.joints.get(board);
    if (!joint || !read || isWritten || mayBeWritten) return;
    const passed = nearestName(name, [...joint.given.keys(), ...joint.shared.keys()]);
    const advice = passed
      ? `It is given ${passed}, so spell the two alike.`
      : sharingAdvice(joint, name);
    const message = `The ${wordOf(joint.node)} reads ${name}, but is not given it and never writes it. ${advice}`;
    this.findings.add(passed ? 'warning' : 'hint', spanOfUse(read), message);
  }

  /** A SubTree's port that is given the name of a key, as version 3 had it. */
  private lintBareNames(): void {
    for (const { node, outer, given } of this.accesses.joints.values()) {
      for (const [label, text] of given) {
        if (typeof text !== 'string' || !this.keyAt(outer, text)) continue;
        const message = `This gives ${label} the text "${text}". To pass the key of that name, write {${text}}.`;
        this.findings.add('hint', childLabelled(node, label)?.word, message);
      }
    }
  }
}

export function lintKeys(accesses: Accesses, models: Models, findings: Findings): void {
  new KeyLinter(accesses, models, findings).lint();
}
