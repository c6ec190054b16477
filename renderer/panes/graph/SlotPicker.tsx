import { Command as Finder } from 'cmdk';
import { Popover } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import { create } from 'zustand';

import { InputError } from '#core/errors';
import { type Choice, keyOfChoice } from '#core/language/edits/choices';
import { type Match, matching } from '#core/language/edits/matching';
import { isBehaviourType, UNTYPED } from '#core/language/vocabulary/vocabulary';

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
  /** What typed text can itself stand for, ahead of the choices that match it and after them. */
  readonly valuesOf?: (typed: string) => { first: Choice[]; last: Choice[] };
  /** What it says while there is nothing to choose from. */
  readonly advice?: string;
  /** What to say beside a choice, in place of its slots. */
  readonly remark?: (choice: Choice) => string | undefined;
  readonly typed?: string;
  readonly onPick: (choice: Choice) => void;
}

const usePicker = create<{ request?: PickRequest }>(() => ({}));

export function showPicker(request: PickRequest): void {
  usePicker.setState({ request });
}

function answersTo({ choices, valuesOf }: PickRequest, typed: string): Match[] {
  const { first = [], last = [] } = valuesOf?.(typed) ?? {};
  const matches = matching(choices, typed);
  const listed = matches.filter(({ choice }) => first.every(({ name }) => name !== choice.name));
  return [
    ...first.map((choice) => ({ choice })),
    ...listed.slice(0, MOST_SHOWN),
    ...last.map((choice) => ({ choice })),
  ];
}

const MOST_SHOWN = 100;

function close(): void {
  usePicker.setState({ request: undefined });
  graphElement()?.focus();
}

function slotsOf({ fn, kind, type, slots, declaration, novelty }: Choice): string {
  if (novelty) return novelty;
  if (declaration) return `new ${type} var`;
  if (!fn) return kind === 'literal' ? '' : kind;
  if (fn.repeats) return `${slots?.[0]?.type}…`;
  const words = fn.slots
    .filter((slot) => !fn.role || !isBehaviourType(slot.type))
    .map((slot) => slot.written ?? slot.unit ?? (fn.generic ? UNTYPED : slot.type));
  return fn.role === 'control' ? 'control' : words.join(', ');
}

export function SlotPicker(): ReactNode {
  const request = usePicker((state) => state.request);
  return request && <Picker key={request.prompt + request.near} request={request} />;
}

function Picker({ request }: { readonly request: PickRequest }): ReactNode {
  const [typed, setTyped] = useState(request.typed ?? '');
  const [highlighted, setHighlighted] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const answers = answersTo(request, typed);
  // A script that does not parse is still there to be mended.
  const pick = (choice: Choice): void => {
    try {
      request.onPick(choice);
      close();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setRefusal(error.message);
    }
  };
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
              onValueChange={(text) => {
                setTyped(text);
                setRefusal(undefined);
              }}
              placeholder={request.prompt}
            />
            <Finder.List>
              <Finder.Empty>
                {(!typed && request.advice) || 'Nothing of that name fits here.'}
              </Finder.Empty>
              {answers.map(({ choice, alias }) => (
                <Finder.Item
                  key={keyOfChoice(choice)}
                  className="menu-item"
                  value={keyOfChoice(choice)}
                  aria-label={
                    (choice.declaration ?? choice.novelty)
                      ? `${choice.name}, ${slotsOf(choice)}`
                      : choice.name
                  }
                  onSelect={() => attempt(() => pick(choice))}
                >
                  <ChoiceIcon choice={choice} />
                  <span className="ellipsis">{choice.name}</span>
                  <span className="faint ellipsis">
                    {[alias && `“${alias}”`, request.remark?.(choice)]
                      .filter(Boolean)
                      .join(' · ') || slotsOf(choice)}
                  </span>
                </Finder.Item>
              ))}
            </Finder.List>
            <p className="picker-help" role={refusal && 'alert'}>
              {refusal ??
                answers.find(({ choice }) => keyOfChoice(choice) === highlighted)?.choice.help}
            </p>
          </Finder>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
