import { useEffect } from 'react';

import { occurrencesAt } from '#core/language/assist/names';
import { outlineOf } from '#core/language/edits/outline';

import type { OpenDocument } from '../../documents/document';
import { select } from '../../documents/store';
import { contextAt } from './models';
import { type Editor, monaco } from './monaco';
import { positionsIn } from './positions';

/** Selects the node at the cursor in the graph, and marks the other uses of its name. */
export function followCursor(editor: Editor): void {
  const occurrences = editor.createDecorationsCollection();
  const options = { className: 'occurrence' };
  editor.onDidChangeCursorPosition(({ source }) => {
    const context = editor.hasWidgetFocus() ? contextAt(editor) : undefined;
    const spans = context ? occurrencesAt(context.parsed, context.offset) : [];
    if (!context || spans.length < 2) occurrences.clear();
    else
      occurrences.set(spans.map((span) => ({ range: context.positions.rangeOf(span), options })));

    if (source === 'api' || source === 'modelChange') return;
    if (!context || context.shown !== context.parsed) return;
    select(context.id, outlineOf(context.shown).around(context.offset)?.outer.start, 'text');
  });
  editor.onDidBlurEditorWidget(() => occurrences.clear());
}

/** Marks the node that is selected in the graph, and scrolls to it. */
export function useGraphSelection(editor: Editor | undefined, document: OpenDocument): void {
  const { text, shown, parsed, selection, selectedIn } = document;
  const site = shown === parsed ? outlineOf(shown).startingAt(selection) : undefined;
  useEffect(() => {
    if (!editor || !site || selectedIn === 'text') return undefined;
    const positions = positionsIn(text);
    const range = positions.rangeOf(site.outer);
    const marks = editor.createDecorationsCollection([
      { range, options: { className: 'selected-node' } },
    ]);
    // Monaco learns that it has lost the focus only after the click that took it.
    if (!editor.getContainerDomNode().matches(':focus-within')) {
      editor.setPosition(positions.positionAt(site.outer.start));
      editor.revealRangeInCenterIfOutsideViewport(
        positions.rangeOf(site.node.head),
        monaco.editor.ScrollType.Immediate,
      );
    }
    return () => marks.clear();
  }, [editor, site, text, selectedIn]);
}
