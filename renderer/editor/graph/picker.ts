import { create } from 'zustand';

import { suggestionFor } from '#core/language/checking/suggestions';
import { type Choice, numberChoice } from '#core/language/edits/choices';
import { decimalValue } from '#core/language/syntax/syntax';

/** A question to the designer: which of these goes here? */
export interface PickRequest {
  readonly prompt: string;
  /** Where the node that it is about starts. */
  readonly near: number;
  readonly choices: readonly Choice[];
  /** Whether a typed number is an answer too. */
  readonly accepts?: (choice: Choice) => boolean;
  /** What to say beside a choice, in place of its slots. */
  readonly remark?: (choice: Choice) => string | undefined;
  readonly typed?: string;
  readonly onPick: (choice: Choice) => unknown;
}

export const usePicker = create<{ request?: PickRequest }>(() => ({}));

export function showPicker(request: PickRequest): void {
  usePicker.setState({ request });
}

/** The choices that match what was typed, best first: by name, by initials, by meaning, then by help. */
export function matching(choices: readonly Choice[], typed: string): Choice[] {
  const query = typed.trim().toLowerCase();
  const meant = suggestionFor(
    query,
    choices.map(({ name }) => name),
  );
  const rankOf = ({ name, help }: Choice): number => {
    const lower = name.toLowerCase();
    return [
      lower === query,
      lower.startsWith(query),
      name
        .replaceAll(/[^A-Z]/g, '')
        .toLowerCase()
        .startsWith(query),
      query.split(/\s+/).every((word) => lower.includes(word)),
      name === meant?.name && !meant.swapped && !meant.negated,
      query.length > 2 && help.toLowerCase().includes(query),
    ].indexOf(true);
  };
  return choices.filter((choice) => rankOf(choice) >= 0).toSorted((a, b) => rankOf(a) - rankOf(b));
}

export function answersTo({ choices, accepts }: PickRequest, typed: string): Choice[] {
  const number = numberChoice(typed.trim());
  const isNumber = Number.isFinite(decimalValue(number.name)) && accepts?.(number);
  return [...(isNumber ? [number] : []), ...matching(choices, typed)];
}
