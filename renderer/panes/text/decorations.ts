import { useEffect, useRef } from 'react';

import { occurrencesAt } from '#core/language/assist/names';
import { outlineOf, type Site } from '#core/language/edits/outline';
import type { Span } from '#core/language/syntax/diagnostics';
import { xmlOccurrencesAt } from '#core/language/xml/assist/names';
import { originOf } from '#core/language/xml/origins';

import { hover, type Overlay, overlayIn, useOverlays, wordsOf } from '../../state/annotations';
import type { OpenDocument } from '../../state/documents/document';
import { select } from '../../state/documents/store';
import { contextAt, contextOf } from './models';
import { type Editor, monaco } from './monaco';
import { positionsIn } from './positions';
import type { Problem } from './problems';

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  hint: monaco.MarkerSeverity.Hint,
};

/** Underlines the problems. A hole stands out by itself, and is not a fault while drawing. */
function showMarkers(
  model: monaco.editor.ITextModel,
  owner: string,
  problems: readonly Problem[],
): void {
  const markers = problems
    .filter(({ holes }) => holes === undefined)
    .map((problem) => ({
      ...positionsIn(problem.source.text).rangeOf(problem),
      message: problem.message,
      severity: SEVERITIES[problem.severity],
    }));
  monaco.editor.setModelMarkers(model, owner, markers);
}

function deadBranches(problems: readonly Problem[]): monaco.editor.IModelDeltaDecoration[] {
  const options = { inlineClassName: 'dead-branch' };
  return problems.flatMap(({ source, dead }) =>
    dead ? [{ range: positionsIn(source.text).rangeOf(dead), options }] : [],
  );
}

/** Underlines a document's problems, and fades the branches that can never run. */
export function useProblemMarks(editor: Editor | undefined, problems: readonly Problem[]): void {
  const faded = useRef<monaco.editor.IEditorDecorationsCollection>(undefined);
  const last = useRef<{ model: monaco.editor.ITextModel; lints: number }>(undefined);
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    const lints = problems.filter(({ lint }) => lint);
    showMarkers(
      model,
      'checker',
      problems.filter(({ lint }) => !lint),
    );
    // Monaco has moved these with the text, and a large tree has hundreds.
    const areShown = last.current?.model === model && last.current.lints === lints.length;
    if (areShown && lints.every(({ lint }) => lint === 'carried')) return;
    last.current = { model, lints: lints.length };
    showMarkers(model, 'lints', lints);
    faded.current?.clear();
    faded.current = editor.createDecorationsCollection(deadBranches(lints));
  }, [editor, problems]);
}

/** Finding a name's uses reads the whole file, which keys that follow at once should not wait for. */
const OCCURRENCES_DELAY = 100;

/** Marks the other uses of the name at the cursor. */
export function markOccurrences(editor: Editor): void {
  const occurrences = editor.createDecorationsCollection();
  const options = { className: 'occurrence' };
  const mark = (): void => {
    const context = editor.hasWidgetFocus() ? contextAt(editor) : undefined;
    const spans = context
      ? (context.parsed.xml ? xmlOccurrencesAt : occurrencesAt)(context.parsed, context.offset)
      : [];
    if (!context || spans.length < 2) occurrences.clear();
    else
      occurrences.set(spans.map((span) => ({ range: context.positions.rangeOf(span), options })));
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  editor.onDidChangeCursorPosition(() => {
    clearTimeout(timer);
    timer = setTimeout(mark, OCCURRENCES_DELAY);
  });
  editor.onDidBlurEditorWidget(() => occurrences.clear());
  editor.onDidDispose(() => clearTimeout(timer));
}

/** Selects the node at the cursor in the graph. */
export function followCursor(editor: Editor): void {
  editor.onDidChangeCursorPosition(({ source }) => {
    if (source === 'api' || source === 'modelChange' || !editor.hasWidgetFocus()) return;
    const context = contextAt(editor);
    if (!context || context.shown !== context.parsed) return;
    select(context.id, outlineOf(context.shown).around(context.offset)?.key, 'text');
  });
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

type Decoration = monaco.editor.IModelDeltaDecoration;

/** Monaco wraps each line again for a value, so past this many it is given only those near the view. */
const MOST_ANNOTATIONS = 1000;
const LINES_BEYOND_VIEW = 100;

function textAround(editor: Editor, lines: number): Span {
  const [model, ranges] = [editor.getModel(), editor.getVisibleRanges()];
  const offsetOf = (lineNumber: number): number =>
    model?.getOffsetAt({ lineNumber, column: 1 }) ?? 0;
  return {
    start: offsetOf((ranges[0]?.startLineNumber ?? 1) - lines),
    end: offsetOf((ranges.at(-1)?.endLineNumber ?? 1) + lines + 1),
  };
}

function decorationsOf({ document, annotations, fleeting }: Overlay, within?: Span): Decoration[] {
  const positions = positionsIn(document.source.text);
  return outlineOf(document).sites.flatMap(({ outer, node }): Decoration[] => {
    if (within && (outer.end < within.start || outer.start > within.end)) return [];
    const annotation = annotations.get(outer);
    if (!annotation) return [];
    const { tone, text, isMarked } = annotation;
    if (tone === 'idle')
      return [{ range: positions.rangeOf(outer), options: { inlineClassName: 'never-ran' } }];
    // Values take room in the line, so while the replay plays they would keep the text jumping.
    const isInQuotes = originOf(node)?.part === 'port' && node.kind !== 'reference';
    const shown = text !== '' && !fleeting && node.kind !== 'literal' && !isInQuotes;
    const after = shown
      ? {
          content: `‹${wordsOf(annotation)}›`,
          inlineClassName: `ran-value ${tone}`,
          inlineClassNameAffectsLetterSpacing: true,
        }
      : undefined;
    return [
      {
        range: positions.rangeOf(node.head),
        options: { className: `ran ${tone}${isMarked ? ' marked' : ''}`, after },
      },
    ];
  });
}

/** On a paused turn, scrolls to the action being carried out, unless someone is typing. */
function revealCurrent(editor: Editor, { document, annotations, fleeting }: Overlay): void {
  if (fleeting || editor.hasTextFocus()) return;
  const site = outlineOf(document).sites.findLast(({ outer }) =>
    ['current', 'running'].includes(annotations.get(outer)?.tone ?? ''),
  );
  if (!site) return;
  const range = positionsIn(document.source.text).rangeOf(site.node.head);
  editor.revealRangeInCenterIfOutsideViewport(range);
}

/** Lights the path that was taken, writes each value after its node, and underlines breakpoints. */
export function useAnnotations(
  editor: Editor | undefined,
  { parsed, shown, breakpoints }: OpenDocument,
): void {
  useEffect(() => {
    if (!editor || parsed !== shown) return undefined;
    const positions = positionsIn(shown.source.text);
    const stops = [...breakpoints.keys()].flatMap(
      (start) => outlineOf(shown).startingAt(start) ?? [],
    );
    const marks = stops.map(({ node }: Site): Decoration => ({
      range: positions.rangeOf(node.head),
      options: { className: 'has-breakpoint' },
    }));
    const collection = editor.createDecorationsCollection();
    let covered: Span | undefined;
    const decorate = (overlay: Overlay | undefined): void => {
      const fits = overlay?.document === shown;
      const isLarge = fits && overlay.annotations.size > MOST_ANNOTATIONS;
      covered = isLarge ? textAround(editor, LINES_BEYOND_VIEW) : undefined;
      collection.set([...marks, ...(fits ? decorationsOf(overlay, covered) : [])]);
    };
    const show = (overlay: Overlay | undefined): void => {
      decorate(overlay);
      if (overlay?.document === shown) revealCurrent(editor, overlay);
    };
    const scrolling = editor.onDidScrollChange(() =>
      // Not within Monaco's own event, which may come of setting the decorations.
      queueMicrotask(() => {
        if (!covered) return;
        const { start, end } = textAround(editor, 0);
        if (start < covered.start || end > covered.end) decorate(overlayIn(useOverlays.getState()));
      }),
    );
    show(overlayIn(useOverlays.getState()));
    const stop = useOverlays.subscribe(
      (now, before) => overlayIn(now) !== overlayIn(before) && show(overlayIn(now)),
    );
    return () => {
      stop();
      scrolling.dispose();
      covered = undefined;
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
