import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
} from 'react';

import { required } from '#core/errors';

interface VirtualListProps {
  readonly label: string;
  readonly count: number;
  readonly rowHeight: number;
  readonly rowClass: string;
  readonly selected: number | undefined;
  readonly opensAtSelection?: boolean;
  /** Names the order of the rows. In another, the list starts again from its top. */
  readonly order?: string;
  readonly onSelect: (index: number) => void;
  /** A double click, or Enter. */
  readonly onOpen?: (index: number) => void;
  readonly renderRow: (index: number) => ReactNode;
  /** For rows that are the open part of a tree, which opens at its selection. */
  readonly tree?: {
    placeOf(index: number): { readonly level: number; readonly isExpanded: boolean | undefined };
    /** Gets the keys that a list has no use for. */
    onKeyDown(event: KeyboardEvent): void;
  };
}

/** A list of any length, of which only the rows in view exist. Arrow keys move its selection. */
export function VirtualList(props: VirtualListProps): ReactNode {
  const { label, count, rowHeight, rowClass, selected, onSelect, onOpen, renderRow, tree } = props;
  const { order } = props;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the rows are never memoised
  const rows = useVirtualizer({
    count,
    getScrollElement: () => element.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  // A list opens at its top, and scrolls only when the selection moves.
  const shownSelection = useRef(tree || props.opensAtSelection ? undefined : selected);
  const shownOrder = useRef(order);
  useLayoutEffect(() => {
    if (order === shownOrder.current) return;
    [shownOrder.current, shownSelection.current] = [order, selected];
    element.current?.scrollTo(0, 0);
  }, [order, selected]);
  useEffect(() => {
    if (selected !== undefined && selected !== shownSelection.current) rows.scrollToIndex(selected);
    shownSelection.current = selected;
  }, [rows, selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const from = selected ?? -1;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 10,
      PageUp: -10,
      Home: -count,
      End: count,
    };
    const step = steps[event.key];
    if (step !== undefined && count > 0) onSelect(Math.max(0, Math.min(count - 1, from + step)));
    else if (event.key === 'Enter' && selected !== undefined) onOpen?.(selected);
    else return tree?.onKeyDown(event);
    event.preventDefault();
  };

  return (
    <div
      ref={element}
      className="grow scroll"
      role={tree ? 'tree' : 'listbox'}
      aria-label={label}
      aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ position: 'relative', height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            id={`${id}-${index}`}
            className={`list-row ${rowClass}`}
            role={tree ? 'treeitem' : 'option'}
            aria-level={tree?.placeOf(index).level}
            aria-expanded={tree?.placeOf(index).isExpanded}
            aria-selected={index === selected}
            style={{ top: start, height: rowHeight }}
            onClick={() => onSelect(index)}
            onDoubleClick={() => onOpen?.(index)}
          >
            {renderRow(index)}
          </div>
        ))}
      </div>
    </div>
  );
}

interface SummaryListProps<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly isChosen: (item: Item) => boolean;
  readonly onChoose: (item: Item) => void;
  /** An item's name, what stands beside that, and the line beneath both. */
  readonly summaryOf: (item: Item) => { name: string; aside: ReactNode; detail: string };
}

/** The list at the side of a workspace, of which one item is shown in full. */
export function SummaryList<Item>(props: SummaryListProps<Item>): ReactNode {
  const { label, items, isChosen, onChoose, summaryOf } = props;
  const selected = items.findIndex(isChosen);
  const renderRow = (index: number): ReactNode => {
    const { name, aside, detail } = summaryOf(required(items[index]));
    return (
      <>
        <span className="summary-name ellipsis" title={name}>
          {name}
        </span>
        {aside}
        <span className="summary-detail faint ellipsis">{detail}</span>
      </>
    );
  };
  return (
    <VirtualList
      label={label}
      count={items.length}
      rowHeight={54}
      rowClass="summary-row"
      selected={selected < 0 ? undefined : selected}
      onSelect={(index) => onChoose(required(items[index]))}
      renderRow={renderRow}
    />
  );
}
