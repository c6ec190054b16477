import { useEffect } from 'react';

import { outlineOf, type Site } from '#core/language/edits/outline';

import { hover, type Overlay, overlayIn, useOverlays } from '../../debugger/overlay';
import type { OpenDocument } from '../../documents/document';
import { contextOf } from './models';
import type { Editor, monaco } from './monaco';
import { positionsIn } from './positions';

type Decoration = monaco.editor.IModelDeltaDecoration;

function decorationsOf({ document, readings, fleeting }: Overlay): Decoration[] {
  const positions = positionsIn(document.source.text);
  return outlineOf(document).sites.flatMap(({ outer, node }): Decoration[] => {
    const reading = readings.get(outer);
    if (!reading) return [];
    const { tone, text } = reading;
    if (tone === 'idle')
      return [{ range: positions.rangeOf(outer), options: { inlineClassName: 'never-ran' } }];
    // Values take room in the line, so while the replay plays they would keep the text jumping.
    const shown = text !== '' && !fleeting && node.kind !== 'literal';
    const after = shown
      ? {
          content: `‹${text}›`,
          inlineClassName: `ran-value ${tone}`,
          inlineClassNameAffectsLetterSpacing: true,
        }
      : undefined;
    return [{ range: positions.rangeOf(node.head), options: { className: `ran ${tone}`, after } }];
  });
}

/** On a paused turn, scrolls to the action being carried out, unless someone is typing. */
function revealCurrent(editor: Editor, { document, readings, fleeting }: Overlay): void {
  if (fleeting || editor.hasTextFocus()) return;
  const site = outlineOf(document).sites.findLast(
    ({ outer }) => readings.get(outer)?.tone === 'current',
  );
  if (!site) return;
  const range = positionsIn(document.source.text).rangeOf(site.node.head);
  editor.revealRangeInCenterIfOutsideViewport(range);
}

/** Lights the path that was taken, writes each value after its node, and underlines breakpoints. */
export function useReadings(
  editor: Editor | undefined,
  { parsed, shown, breakpoints }: OpenDocument,
): void {
  useEffect(() => {
    if (!editor || parsed !== shown) return undefined;
    const positions = positionsIn(shown.source.text);
    const stops = [...breakpoints].flatMap((start) => outlineOf(shown).startingAt(start) ?? []);
    const marks = stops.map(({ node }: Site): Decoration => ({
      range: positions.rangeOf(node.head),
      options: { className: 'has-breakpoint' },
    }));
    const collection = editor.createDecorationsCollection();
    const show = (overlay: Overlay | undefined): void => {
      const fits = overlay?.document === shown;
      collection.set([...marks, ...(fits ? decorationsOf(overlay) : [])]);
      if (fits) revealCurrent(editor, overlay);
    };
    show(overlayIn(useOverlays.getState()));
    const stop = useOverlays.subscribe(
      (now, before) => overlayIn(now) !== overlayIn(before) && show(overlayIn(now)),
    );
    return () => {
      stop();
      collection.clear();
    };
  }, [editor, parsed, shown, breakpoints]);
}

export function followPointer(editor: Editor): void {
  editor.onMouseLeave(() => hover(undefined));
  editor.onMouseMove(({ target: { position } }) => {
    const context = useOverlays.getState().decision && contextOf(editor.getModel());
    if (!context || !position || context.shown !== context.parsed) return;
    hover(outlineOf(context.shown).around(context.positions.offsetAt(position))?.outer);
  });
}
