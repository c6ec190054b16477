import { useReactFlow, useViewport } from '@xyflow/react';
import { ChevronDown, ChevronUp, TriangleAlert, Workflow, X } from 'lucide-react';
import { type PointerEvent, type ReactNode, useMemo } from 'react';

import { boundsOf } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';
import { isDrawable, type TreeDocument } from '#core/language/checking/document';
import { outlineOf } from '#core/language/edits/outline';
import { entriesIn } from '#core/language/xml/models';
import { counted, grouped } from '#core/wording';

import type { Command } from '../../commands/command';
import { CommandButton } from '../../commands/controls';
import type { OpenDocument } from '../../state/documents/document';
import { goToSite } from '../../state/documents/store';
import { focusGraph } from '../../state/focus';
import { IconButton } from '../../ui/Button';
import { Empty } from '../../ui/notices';
import { NODE_COMMANDS } from './commands/nodes';
import { VIEW_COMMANDS } from './commands/view';
import type { Placement } from './flow';
import { matchesIn, useSearch } from './search';

function close(): void {
  useSearch.setState({ query: undefined });
  focusGraph();
}

function SearchBar({ document }: { readonly document: OpenDocument }): ReactNode {
  const query = useSearch((state) => state.query);
  if (query === undefined) return null;
  const { shown, selection = -1 } = document;
  const matches = [...matchesIn(shown, query)];
  const current = matches.findIndex(({ key }) => key === selection);
  const blocked = matches.length === 0 ? 'Nothing matches.' : undefined;

  const step = (backwards: boolean): void => {
    const site = backwards
      ? (matches.findLast(({ key }) => key < selection) ?? matches.at(-1))
      : (matches.find(({ key }) => key > selection) ?? matches[0]);
    if (site) goToSite(document, site);
  };
  const search = (typed: string): void => {
    useSearch.setState({ query: typed });
    const found = [...matchesIn(shown, typed)];
    const site = found.find(({ key }) => key >= selection) ?? found[0];
    if (site) goToSite(document, site);
  };

  return (
    <div className="graph-search row" role="search">
      <input
        className="input"
        aria-label="Find in the graph"
        placeholder="Find a node or a note"
        autoFocus
        value={query}
        onChange={({ target }) => search(target.value)}
        onKeyDown={({ key, shiftKey }) =>
          key === 'Enter' ? step(shiftKey) : key === 'Escape' && close()
        }
      />
      <output className="faint figure">
        {query &&
          (blocked
            ? 'None'
            : `${current < 0 ? '–' : grouped(current + 1)} of ${grouped(matches.length)}`)}
      </output>
      <IconButton
        icon={ChevronUp}
        label="Previous match"
        keys="Shift+Enter"
        blocked={blocked}
        onClick={() => step(true)}
      />
      <IconButton
        icon={ChevronDown}
        label="Next match"
        keys="Enter"
        blocked={blocked}
        onClick={() => step(false)}
      />
      <IconButton icon={X} label="Close the search" keys="Esc" onClick={close} />
    </div>
  );
}

const { zoomOut, zoomIn, fit, turn, fold, minimap, find } = VIEW_COMMANDS;
const TOOLS = [zoomOut, zoomIn, fit, turn, fold, minimap, find];

interface GraphOverlaysProps {
  readonly document: OpenDocument;
  readonly tools: readonly Command[];
}

function whyBare({ xml, diagnostics }: TreeDocument): string {
  const fault = diagnostics.find(({ severity }) => severity !== 'hint');
  if (xml && fault) return fault.message;
  const models = xml ? entriesIn(xml.own).length : 0;
  return models > 0
    ? `It has the models of ${counted(models, 'node')}, which the trees beside it and in its project use.`
    : 'Add one here, or type one in the text.';
}

/** What lies over the canvas: its tools, and whatever needs saying about the graph as a whole. */
export function GraphOverlays({ document, tools }: GraphOverlaysProps): ReactNode {
  const { parsed, shown } = document;
  const bare = outlineOf(shown).sites.length === 0;
  const fresh = shown.trees.length === 1 && shown.trees[0]?.kind === 'hole' && isDrawable(parsed);
  return (
    <>
      {bare && isDrawable(parsed) && (
        <Empty icon={Workflow} title="This file holds no tree" advice={whyBare(shown)}>
          <CommandButton command={NODE_COMMANDS.addTree} look="primary" />
        </Empty>
      )}
      {fresh && (
        <p className="graph-hint">Click the empty slot to choose the first task or action.</p>
      )}
      {!isDrawable(parsed) && (
        <p className="banner graph-notice" role="status">
          <TriangleAlert />
          {shown === parsed
            ? 'The text has errors. Mend them to edit the graph.'
            : 'The text has errors, so this is the last graph that had none.'}
        </p>
      )}
      <span className="graph-credit faint">React Flow</span>
      <SearchBar document={document} />
      <div className="graph-tools" role="toolbar" aria-label="View">
        {[...TOOLS, ...tools].map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
      </div>
    </>
  );
}

const MINIMAP_MARGIN = 40;

interface MinimapProps {
  readonly placement: Placement;
  /** Of the canvas. */
  readonly size: Box;
}

/** React Flow's own minimap would show only the cards near the view, which are all that it is given. */
export function Minimap({ placement: { layout, origin }, size }: MinimapProps): ReactNode {
  const flow = useReactFlow();
  const { x, y, zoom } = useViewport();
  const bounds = useMemo(() => boundsOf(layout), [layout]);
  const cards = useMemo(
    () =>
      layout.cards
        .map(({ card, ...at }) => `M${at.x} ${at.y}h${card.width}v${card.height}h${-card.width}z`)
        .join(''),
    [layout],
  );

  const centreOn = ({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): void => {
    const toLayout = currentTarget.getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toLayout);
    void flow.setCenter(point.x + origin.x, point.y + origin.y, { zoom });
  };

  return (
    <svg
      className="minimap"
      aria-hidden
      viewBox={`${bounds.x - MINIMAP_MARGIN} ${bounds.y - MINIMAP_MARGIN} ${bounds.width + 2 * MINIMAP_MARGIN} ${bounds.height + 2 * MINIMAP_MARGIN}`}
      // Stretched, since a large tree is so long and thin that it would otherwise be a line.
      preserveAspectRatio="none"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        centreOn(event);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) centreOn(event);
      }}
    >
      <path d={cards} />
      <rect
        x={-x / zoom - origin.x}
        y={-y / zoom - origin.y}
        width={size.width / zoom}
        height={size.height / zoom}
      />
    </svg>
  );
}
