import { recentlyUsed } from '#core/collections';
import { isJsonObject } from '#core/worlds/files/editing';

import type { Reply, TaskCall } from './remote-agent';
import { misanswered } from './session';

/** All that like calls of different episodes have in common. */
export interface CallForm {
  /** How many calls come before it in its member's turn. */
  readonly order: number;
  readonly heading: { readonly name: string; readonly task?: TaskCall; readonly guess?: unknown };
  readonly guessed: Reply | undefined;
}

const MOST_FORMS = 10_000;
const forms = new Map<string, CallForm>();

/** Equal forms are one object, for as long as they are in use. */
export function callForm(order: number, heading: CallForm['heading']): CallForm {
  return recentlyUsed(forms, order + JSON.stringify(heading), MOST_FORMS, () => ({
    order,
    heading,
    guessed: heading.guess === undefined ? undefined : { value: heading.guess },
  }));
}

/** Whoever asked for a call. */
export interface Asker {
  readonly id: number;
  /** The call had no guess, or a wrong one. */
  hear(order: number, reply: Reply): void;
}

interface Group {
  readonly form: CallForm;
  readonly askers: Asker[];
  readonly entries: unknown[][];
}

/**
 * The `calls` of one request. Like calls go in one group, which leaves a program little to read for
 * each, and lets it make them in a tight loop.
 */
export class Calls {
  private readonly byForm = new Map<CallForm, Group>();
  private readonly groups: Group[] = [];

  add(asker: Asker, form: CallForm, given: readonly unknown[]): void {
    let group = this.byForm.get(form);
    if (!group) {
      this.byForm.set(form, (group = { form, askers: [], entries: [] }));
      this.groups.push(group);
    }
    group.askers.push(asker);
    group.entries.push([asker.id, ...given]);
  }

  /** In an order that keeps that of each episode's calls. */
  list(): object[] {
    this.groups.sort((a, b) => a.form.order - b.form.order);
    return this.groups.map(({ form, entries }) => ({ ...form.heading, for: entries }));
  }

  /** Hands out the program's answer to that list. */
  deliver(answer: unknown): void {
    const { groups } = this;
    if (groups.length === 0) return;
    if (!Array.isArray(answer) || answer.length !== groups.length || !answer.every(Array.isArray))
      throw misanswered('calls', answer, `a list of ${groups.length} lists, one for each group`);
    groups.forEach((group, at) =>
      (group.form.guessed ? deliverMisses : deliverValues)(group, answer[at] ?? []),
    );
  }
}

function deliverValues({ form, askers }: Group, values: readonly unknown[]): void {
  if (values.length !== askers.length)
    throw misanswered('calls', values, `a value for each of the ${askers.length} in a group`);
  askers.forEach((asker, at) => asker.hear(form.order, { value: values[at] }));
}

function deliverMisses({ form, askers }: Group, misses: readonly unknown[]): void {
  for (const miss of misses) {
    const asker = isJsonObject(miss) && askers.find(({ id }) => id === miss['episode']);
    if (!asker) throw misanswered('calls', miss, 'an object with an "episode" of its group');
    asker.hear(form.order, miss);
  }
}
