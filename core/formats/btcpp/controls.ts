import { type InputError, required } from '../../errors';
import { BUILTINS } from '../../language/vocabulary/builtins';
import { shortened } from '../../wording';
import type { Tag } from './tags';
import {
  called,
  constant,
  type Entry,
  entryIn,
  joined,
  markedAs,
  noted,
  type Opposites,
  type Scope,
  type Term,
} from './terms';

const { And, Do, IfElse, Not, Or, Select, Wait, When } = BUILTINS;

/** What reading a control node asks of the reader of the whole file. */
export interface Reading {
  readonly opposites: Opposites;
  termOf(tag: Tag, scope: Scope): Term;
  refusal(at: number, message: string): InputError;
}

const UNWRITTEN = 'An action tree has no way to say this.';

export function asAction(reading: Reading, term: Term): Term {
  const { imported, role } = term;
  if (role === 'action') return term;
  if (imported.word === 'false')
    return noted(markedAs('off', called(Wait, imported.at, [])), imported.note);
  const advice = imported.word === 'true' ? 'To do nothing, use Wait.' : UNWRITTEN;
  throw reading.refusal(
    imported.at,
    `An action belongs here, but this can succeed without planning one. ${advice}`,
  );
}

function testOf(reading: Reading, tag: Tag, scope: Scope, owner: string): Term {
  const term = reading.termOf(tag, scope);
  if (term.role === 'test') return term;
  throw reading.refusal(tag.at, `${owner} can be read only with a condition here. ${UNWRITTEN}`);
}

export function inverter(reading: Reading, { at, children }: Tag, scope: Scope): Term {
  const [child, excess] = children;
  if (!child || excess) throw reading.refusal(at, 'An Inverter takes one child.');
  const test = testOf(reading, child, scope, 'An Inverter');
  if (test.sure) return { ...called(Not, at, [test]), needs: test.needs };
  throw reading.refusal(
    at,
    'This Inverter would take a missing value for a false one. Write the value before the Inverter, in a Sequence.',
  );
}

export function fallback(reading: Reading, { at, children }: Tag, scope: Scope): Term {
  if (children.length === 0) throw reading.refusal(at, 'A Fallback takes at least one child.');
  const terms = children.map((child) => reading.termOf(child, scope));
  if (terms.every(({ role }) => role === 'test')) return joined(Or, at, terms);
  return called(
    Select,
    at,
    terms.map((term) => asAction(reading, term)),
  );
}

export function ifThenElse(reading: Reading, { at, children }: Tag, scope: Scope): Term {
  const [first, ...rest] = children;
  if (!first || rest.length < 1 || rest.length > 2)
    throw reading.refusal(at, 'IfThenElse takes 2 or 3 children.');
  const test = testOf(reading, first, scope, 'IfThenElse');
  const branches = rest.map((child) => asAction(reading, reading.termOf(child, scope)));
  const [then, otherwise] = [required(branches[0]), branches[1]];
  if (!otherwise) return { ...called(When, at, [test, then]), needs: test.needs };
  if (test.sure) return { ...called(IfElse, at, [test, then, otherwise]), needs: test.needs };

  const { word, note, children: [guard, guarded] = [] } = otherwise.imported;
  if (
    word === When.name &&
    !note &&
    guard &&
    guarded &&
    reading.opposites.are(test.imported, guard)
  ) {
    const size = Math.max(1, otherwise.size - 2 * test.size);
    return called(IfElse, at, [test, then, { ...otherwise, imported: guarded, size }]);
  }
  if (then.sure) return called(Select, at, [called(When, at, [test, then]), otherwise]);
  throw reading.refusal(
    at,
    'This IfThenElse takes its last branch when a value is missing, and not when its first action fails. Use a Fallback.',
  );
}

/**
 * Tests and then actions are `When` and `Do`. A value is folded into the nodes that read its key,
 * which is right only if the sequence would still fail, having planned nothing, when it is missing.
 */
export function sequence(reading: Reading, { at, label, children }: Tag, outer: Scope): Term {
  const scope: Scope = { entries: new Map(), outer, planned: outer.planned };
  const written: Entry[] = [];
  /** Values that may be missing, and that no test has yet failed for. */
  const unguarded = new Set<Entry>();
  const tests: Term[] = [];
  const actions: Term[] = [];
  let last: Term | undefined;

  for (const child of children) {
    const term = (last = reading.termOf(child, scope));
    const guarded = (term.needs ?? []).filter((entry) => unguarded.delete(entry));
    const fails = !term.sure || guarded.length > 0;
    if (term.key !== undefined) {
      if (entryIn(outer, term.key)) {
        throw reading.refusal(
          child.at,
          `A Sequence around this one writes {${shortened(term.key)}} too. Give this value a key of its own.`,
        );
      }
      const entry = { term, planned: scope.planned, isRead: false };
      scope.entries.set(term.key, entry);
      written.push(entry);
      if (fails) unguarded.add(entry);
    } else if (term.role === 'test' && actions.length === 0) tests.push(term);
    else if (term.role === 'test' && term.imported.word === 'true' && !fails)
      actions.push(noted(required(actions.pop()), term.imported.note));
    else if (term.role === 'test') {
      throw reading.refusal(
        child.at,
        `This condition can fail the Sequence after an action has been planned. ${UNWRITTEN}`,
      );
    } else {
      assertGuarded(reading, unguarded);
      actions.push({ ...term, sure: !fails });
      scope.planned++;
    }
  }
  if (!last) throw reading.refusal(at, 'A Sequence takes at least one child.');

  const isValue = tests.length + actions.length === 0;
  if (isValue) unguarded.delete(required(written.pop()));
  const unread = written.find(({ isRead }) => !isRead)?.term;
  if (unread)
    throw reading.refusal(
      unread.imported.at,
      `Nothing in this Sequence reads {${shortened(unread.key ?? '')}}.`,
    );
  assertGuarded(reading, unguarded);

  const isOff = label === 'off' && tests.length === 1 && tests[0]?.imported.word === 'false';
  let term = isValue ? last : joined(And, at, tests);
  if (actions.length > 0) {
    const action = actions.length > 1 ? stepsOf(reading, at, actions) : required(actions[0]);
    if (isOff) term = markedAs('off', action);
    else term = tests.length > 0 ? called(When, at, [term, action]) : action;
  }
  if (label === 'lock') term = markedAs('lock', term);
  return { ...term, needs: [], sure: term.sure && written.every((entry) => entry.term.sure) };
}

function assertGuarded(reading: Reading, [entry]: Iterable<Entry>): void {
  if (!entry) return;
  const { imported, key = '' } = entry.term;
  throw reading.refusal(
    imported.at,
    `{${shortened(key)}} can be missing, so the next action, or a condition before it, must read it in a port of its own.`,
  );
}

/** `Do` waits in place of a step that fails, which is what a `Fallback` that ends in `Wait` does. */
function stepsOf(reading: Reading, at: number, actions: readonly Term[]): Term {
  const steps = actions.map((step) => {
    const { word, note, children = [] } = step.imported;
    if (!step.sure) {
      throw reading.refusal(
        step.imported.at,
        'This action can fail, which would stop a Sequence of several. Put it, with the values that it reads, in a Fallback that ends in Wait.',
      );
    }
    const [tried, wait] = children;
    const waits = word === Select.name && children.length === 2 && wait?.word === Wait.name;
    return waits && tried && !note && !wait.note
      ? { ...step, imported: tried, size: step.size - 2 }
      : step;
  });
  return called(Do, at, steps);
}

export function always(reading: Reading, { id, at, children }: Tag): Term {
  if (children[0]) throw reading.refusal(children[0].at, `${id} takes no children.`);
  return constant(String(id === 'AlwaysSuccess'), at, 'test');
}
