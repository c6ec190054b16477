import { Command as Finder } from 'cmdk';
import { Popover } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import { create } from 'zustand';

import { suggestionFor } from '#core/language/checking/suggestions';
import type { Choice } from '#core/language/edits/choices';
import { decimalValue } from '#core/language/syntax/syntax';

import { graphElement } from '../../state/focus';
import { attempt } from '../../ui/toasts';
import { elementOfSite } from './elements';
import { ChoiceIcon } from './NodeIcon';

/** A question to the designer: which of these goes here? */
interface PickRequest {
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

const usePicker = create<{ request?: PickRequest }>(() => ({}));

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

function answersTo({ choices, accepts }: PickRequest, typed: string): Choice[] {
  const number = {
    name: typed.trim(),
    type: 'number',
    kind: 'literal',
    help: 'A number.',
  } as const;
  const isNumber = Number.isFinite(decimalValue(number.name)) && accepts?.(number);
  return [...(isNumber ? [number] : []), ...matching(choices, typed)];
}

const MOST_SHOWN = 100;

function close(): void {
  usePicker.setState({ request: undefined });
  graphElement()?.focus();
}

function slotsOf({ fn, kind }: Choice): string {
  if (!fn) return kind === 'literal' ? '' : kind;
  return fn.repeats
    ? `${fn.slots[0]?.type}…`
    : fn.slots.map((slot) => slot.written ?? slot.type).join(', ');
}

export function SlotPicker(): ReactNode {
  const request = usePicker((state) => state.request);
  return request && <Picker key={request.prompt + request.near} request={request} />;
}

function Picker({ request }: { readonly request: PickRequest }): ReactNode {
  const [typed, setTyped] = useState(request.typed ?? '');
  const [highlighted, setHighlighted] = useState('');
  const answers = answersTo(request, typed).slice(0, MOST_SHOWN);
  const anchor = useMemo(() => {
    const getBoundingClientRect = (): DOMRect =>
      (elementOfSite(request.near) ?? graphElement())?.getBoundingClientRect() ?? new DOMRect();
    return { current: { getBoundingClientRect } };
  }, [request]);

  return (
    <Popover.Root open onOpenChange={close}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal>
        <Popover.Content
          className="floating picker"
          aria-label="Choose a node"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Finder
            className="finder"
            label={request.prompt}
            shouldFilter={false}
            loop
            value={highlighted}
            onValueChange={setHighlighted}
          >
            <Finder.Input
              autoFocus
              value={typed}
              onValueChange={setTyped}
              placeholder={request.prompt}
            />
            <Finder.List>
              <Finder.Empty>Nothing of that name fits here.</Finder.Empty>
              {answers.map((choice) => (
                <Finder.Item
                  key={choice.name}
                  className="menu-item"
                  value={choice.name}
                  aria-label={choice.name}
                  onSelect={() => {
                    close();
                    attempt(() => request.onPick(choice));
                  }}
                >
                  <ChoiceIcon choice={choice} />
                  {choice.name}
                  <span className="faint ellipsis">
                    {request.remark?.(choice) ?? slotsOf(choice)}
                  </span>
                </Finder.Item>
              ))}
            </Finder.List>
            <p className="picker-help">{answers.find(({ name }) => name === highlighted)?.help}</p>
          </Finder>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
