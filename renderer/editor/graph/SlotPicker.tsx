import { Command as Finder } from 'cmdk';
import { Popover } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';

import type { Choice } from '#core/language/edits/choices';

import { attempt } from '../../ui/toasts';
import { ChoiceIcon } from '../NodeIcon';
import { elementOfSite, graphElement } from './focus';
import { answersTo, type PickRequest, usePicker } from './picker';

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
