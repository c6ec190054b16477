import { Command as Finder } from 'cmdk';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

import { DialogFrame } from './dialogs';

export interface QuickPickItem<Value> {
  readonly key: string;
  /** What a search is matched against. */
  readonly words: string;
  readonly content: ReactNode;
  readonly isBlocked?: boolean;
  readonly value: Value;
}

interface QuickPickProps<Value> {
  readonly title: string;
  readonly placeholder: string;
  /** What it says when no item matches. */
  readonly nothing?: string;
  /** By heading, which may be empty. */
  readonly groups: Readonly<Record<string, readonly QuickPickItem<Value>[]>>;
  readonly onPick: (value: Value) => void;
}

/** Ranks an item by where the typed words stand in it. Letters scattered through it do not count. */
function rank(_key: string, search: string, [words = '']: string[] = []): number {
  const [text, typed] = [words.toLowerCase(), search.toLowerCase()];
  if (!typed.split(/\s+/).every((word) => text.includes(word))) return 0;
  return text.startsWith(typed) ? 1 : 0.5;
}

/** A dialog that is a search box over a list. */
export function QuickPick<Value>(props: QuickPickProps<Value>): ReactNode {
  const { title, placeholder, nothing = 'Nothing has that name.', groups, onPick } = props;
  const rows = (items: readonly QuickPickItem<Value>[]): ReactNode =>
    items.map(({ key, words, content, isBlocked, value }) => (
      <Finder.Item
        key={key}
        className="menu-item"
        value={key}
        keywords={[words]}
        data-blocked={isBlocked}
        onSelect={() => onPick(value)}
      >
        {content}
      </Finder.Item>
    ));
  return (
    <DialogFrame title={title} shape="wide bare">
      <Finder className="finder" label={title} filter={rank} loop>
        <Finder.Input placeholder={placeholder} />
        <Finder.List>
          <Finder.Empty>{nothing}</Finder.Empty>
          {Object.entries(groups).map(([heading, items]) =>
            heading && items.length > 0 ? (
              <Finder.Group key={heading} heading={heading}>
                {rows(items)}
              </Finder.Group>
            ) : (
              rows(items)
            ),
          )}
        </Finder.List>
      </Finder>
    </DialogFrame>
  );
}

/** An item's content: an icon, a name, and a note that takes what room is left. */
export function described(Icon: LucideIcon, name: string, note?: string): ReactNode {
  return (
    <>
      <Icon className="soft" />
      <span className="ellipsis">{name}</span>
      <span className="grow faint ellipsis">{note}</span>
    </>
  );
}
