import {
  Background,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useStore,
  type Viewport,
} from '@xyflow/react';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { shallow } from 'zustand/shallow';

import { layOut } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';
import { isDrawable } from '#core/language/checking/document';
import { siteOfNode } from '#core/tracing/labels';

import type { Command } from '../../commands/command';
import { RightClickMenu } from '../../commands/controls';
import { annotationsOn, hover, useOverlays } from '../../state/annotations';
import type { OpenDocument } from '../../state/documents/document';
import { activeDocument, select, selectedSite, showSites } from '../../state/documents/store';
import { graphPane, textWidth, ZOOM } from '../../state/graph-view';
import { usePreferences } from '../../state/preferences';
import { worldOrUsual } from '../../state/worlds';
import { useAfterFrame } from '../../ui/useAfterFrame';
import { useSize } from '../../ui/useSize';
import { useSuccessor } from '../../ui/useSuccessor';
import { frameAfresh, framing, onScreen, reveal } from './camera';
import { contextMenuFor } from './commands/menus';
import { siteUnder } from './elements';
import { type Placement, regionAround, type Scene, sceneOf, steadied } from './flow';
import { GraphOverlays, Minimap } from './GraphOverlays';
import {
  keepFocusOnGraph,
  onGraphClick,
  onGraphKey,
  onGraphPress,
  onPaneClick,
  onPaste,
} from './input';
import { useMarking } from './marks';
import { CardView, Edges, NoteView } from './NodeViews';
import '@xyflow/react/dist/base.css';
import './annotations.css';
import './cards.css';
import './graph.css';

const NODE_VIEWS = { card: CardView, note: NoteView };

/** React Flow calls itself an application, which would come between the tree and its items. */
const dropRole = (wrapper: HTMLElement | null): void => wrapper?.removeAttribute('role');
/** A tree may hold no link, so the overlays show React Flow's credit. */
const CREDITED_ELSEWHERE = { hideAttribution: true };

/** How each document was last being looked at, so that coming back to its tab changes nothing. */
const lastViews = new Map<string, { placement: Placement; viewport: Viewport }>();

interface GraphProps {
  readonly document: OpenDocument;
  /** More commands for its toolbar, and for the menu of a node. */
  readonly tools: readonly Command[];
  readonly nodeCommands: readonly Command[];
}

/** On a paused turn, what is being carried out is never left within a branch that only lacked room. */
function showWhatRuns({ decision }: ReturnType<typeof useOverlays.getState>): void {
  const document = activeDocument();
  if (!decision || decision.fleeting || decision.document !== document?.shown) return;
  if (document.collapsed.size === 0) return;
  const sites = [...decision.annotations].flatMap(([node, { tone, isMarked }]) =>
    tone === 'current' || tone === 'running' || isMarked
      ? (siteOfNode(document.shown, node) ?? [])
      : [],
  );
  showSites(document, sites);
}

useOverlays.subscribe((now, before) => now.decision !== before.decision && showWhatRuns(now));

/**
 * A tree that opens may bring panes or take some away, as XML does the scores. The graph learns its new size
 * only after it has been fitted to the old one, and is then fitted again.
 */
function useFitToPane({ selection }: OpenDocument, viewKey: string, size: Box): void {
  const isNew = useMemo(() => !lastViews.has(viewKey), [viewKey]);
  const isOpening = useAfterFrame(viewKey) !== viewKey && isNew && selection === undefined;
  useEffect(() => {
    if (size.width === 0 || size === graphPane.size) return;
    graphPane.size = size;
    if (isOpening) frameAfresh();
  }, [size, isOpening]);
}

export function TreeGraph({ document, tools, nodeCommands }: GraphProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const overlaid = useOverlays((overlays) => annotationsOn(document.shown, overlays) !== undefined);
  const direction = usePreferences((preferences) => preferences.direction);
  const viewKey = viewKeyOf(document, direction);
  useFitToPane(document, viewKey, size);
  useEffect(() => {
    addEventListener('paste', onPaste, { capture: true });
    return () => removeEventListener('paste', onPaste, { capture: true });
  }, []);
  return (
    <div className="graph-frame" onMouseDown={keepFocusOnGraph}>
      <RightClickMenu
        groups={() => contextMenuFor(selectedSite(activeDocument()), nodeCommands)}
        refocus={() => element.current?.focus()}
      >
        <div
          ref={element}
          className="graph"
          role="tree"
          aria-label="Graph"
          aria-activedescendant={
            document.selection === undefined ? undefined : `site-${document.selection}`
          }
          tabIndex={0}
          data-graph
          data-overlaid={overlaid}
          onPointerOver={({ target }) => hover(siteUnder(document, target)?.outer)}
          onPointerLeave={() => hover(undefined)}
          data-stale={document.shown !== document.parsed}
          onClick={(event) => onGraphClick(document, event)}
          onPointerDown={(event) => onGraphPress(document, event)}
          onKeyDown={(event) => onGraphKey(document, event)}
          onContextMenu={({ target, currentTarget }) => {
            // The keyboard's menu key lands on the graph itself, and means the selected node.
            if (target !== currentTarget)
              select(document.id, siteUnder(document, target)?.key, 'graph');
          }}
        >
          {size.width > 0 && (
            <ReactFlowProvider key={viewKey}>
              <Canvas document={document} size={size} />
            </ReactFlowProvider>
          )}
        </div>
      </RightClickMenu>
      <GraphOverlays document={document} tools={tools} />
    </div>
  );
}

/** A tree is framed afresh when it first has no errors, as when the files that it names have been read. */
function viewKeyOf({ id, shown, treeTab }: OpenDocument, direction: string): string {
  return JSON.stringify([id, direction, isDrawable(shown), treeTab]);
}

function usePlacement(document: OpenDocument, viewKey: string): Placement {
  const { direction, foldArguments } = usePreferences();
  const { shown, collapsed, inPlace, treeTab: tree } = document;
  const layout = useMemo(() => {
    const { agentNoun } = shown.vocabulary.declaration ?? worldOrUsual(shown);
    return layOut(shown, direction, {
      foldArguments,
      collapsed,
      inPlace,
      tree,
      agentNoun,
      textWidth,
    });
  }, [shown, direction, foldArguments, collapsed, inPlace, tree]);
  return useSuccessor<Placement>(
    (before = lastViews.get(viewKey)?.placement) =>
      steadied(layout, layout.cardShowing(selectedSite(document)), before),
    [layout],
  );
}

function Canvas({
  document,
  size,
}: {
  readonly document: OpenDocument;
  readonly size: Box;
}): ReactNode {
  const { direction, minimap } = usePreferences();
  const viewKey = viewKeyOf(document, direction);
  const flow = useReactFlow();
  const placement = usePlacement(document, viewKey);
  const [firstView] = useState(
    () => lastViews.get(viewKey)?.viewport ?? framing(placement, size, ZOOM.readable),
  );
  const region = useStore(
    ({ panZoom, transform: [x, y, zoom] }) =>
      regionAround(panZoom ? { x, y, zoom } : firstView, size, placement.origin),
    shallow,
  );
  const { nodes, edges, sites, hidden } = useSuccessor<Scene>(
    (before) => sceneOf(placement, region, before),
    [placement, region.left, region.top, region.right, region.bottom],
  );
  useMarking(document, sites, hidden);
  const selected = placement.layout.cardShowing(selectedSite(document));

  useLayoutEffect(() => {
    onScreen.camera = { placement, sites, size, flow };
    return () => {
      onScreen.camera = undefined;
      lastViews.set(viewKey, { placement, viewport: flow.getViewport() });
    };
  }, [placement, sites, size, flow, viewKey]);

  useEffect(() => {
    if (selected && onScreen.camera && flow.viewportInitialized) reveal(onScreen.camera, selected);
  }, [selected, flow]);

  return (
    <ReactFlow
      ref={dropRole}
      proOptions={CREDITED_ELSEWHERE}
      nodes={nodes}
      nodeTypes={NODE_VIEWS}
      defaultViewport={firstView}
      minZoom={ZOOM.least}
      maxZoom={ZOOM.greatest}
      onlyRenderVisibleElements
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      selectionKeyCode={null}
      zoomOnDoubleClick={false}
      panOnScroll
      onPaneClick={onPaneClick}
    >
      <Background gap={20} />
      <Edges edges={edges} />
      {minimap && <Minimap placement={placement} size={size} />}
    </ReactFlow>
  );
}
