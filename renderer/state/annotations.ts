import { create } from 'zustand';

import type { Point } from '#core/grid/drawing';
import type { TreeDocument } from '#core/language/checking/document';
import type { Node } from '#core/language/program/node';
import type { TracedValue } from '#core/tracing/decision';

/** What is shown on one node, over and above the node itself. */
export interface Annotation {
  /** `current` is the action being carried out, and `idle` a node that was never tried. */
  readonly tone: TracedValue['kind'] | 'current' | 'idle' | 'good' | 'bad';
  readonly text: string;
  readonly detail?: string;
  readonly cell?: Point;
  /** What it gave earlier in the same turn, if that was something else. */
  readonly before?: TracedValue['kind'];
  /** It is from earlier in the turn, and a task above it has been ticked again since. */
  readonly isOutdated?: boolean;
  /** The explanation of a halt, or an error, points at it. */
  readonly isMarked?: boolean;
  /** It tells of a hook in a running program. */
  readonly isHook?: boolean;
}

/** Annotations for the nodes of one parse. A node with none did not run. */
export interface Overlay {
  readonly document: TreeDocument;
  readonly annotations: ReadonlyMap<Node, Annotation>;
  /** It is about to change again, so it should not move any text. */
  readonly fleeting?: boolean;
}

interface Overlays {
  /** The decision of the turn on screen. */
  readonly decision?: Overlay;
  /** Figures from many episodes, which are shown instead while they are asked for. */
  readonly analysis?: Overlay;
  /** The nodes that a sentence tells of, which are shown instead while it is pointed at. */
  readonly pointed?: Overlay;
  readonly hovered?: Node;
}

export const useOverlays = create<Overlays>(() => ({}));

export function overlayIn({ pointed, analysis, decision }: Overlays): Overlay | undefined {
  return pointed ?? analysis ?? decision;
}

/** The next parse shares the nodes that an edit left alone, but what was found of them no longer holds. */
export function annotationsOn(
  shown: TreeDocument,
  overlays: Overlays,
): Overlay['annotations'] | undefined {
  const overlay = overlayIn(overlays);
  return overlay?.document === shown ? overlay.annotations : undefined;
}

export function hover(node: Node | undefined): void {
  if (useOverlays.getState().hovered !== node) useOverlays.setState({ hovered: node });
}

/** The cell of the position or the agent that the pointer is over, in the graph or the text. */
export function useMarkedCell(): Point | undefined {
  return useOverlays(
    ({ decision, hovered }) => hovered && decision?.annotations.get(hovered)?.cell,
  );
}

/** Which figures from many episodes the graph shows, if any. */
export const useAnalysis = create<{ analysis?: 'coverage' | 'impact' }>(() => ({}));

/** All that an annotation says, where it has only words to say it with. */
export function wordsOf({ text, before, isOutdated }: Annotation): string {
  return `${isOutdated ? 'earlier: ' : ''}${before ? `${before} → ` : ''}${text}`;
}
