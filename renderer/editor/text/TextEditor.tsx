import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';

import { outlineOf } from '#core/language/edits/outline';

import type { OpenDocument } from '../../documents/document';
import { documentWithId, select } from '../../documents/store';
import { token, useTheme } from '../../shell/theme';
import { selectedSite } from '../graph/selection';
import { applyTheme, registerColouring } from './colouring';
import { useCursorRequest } from './cursor';
import { showMarkers } from './markers';
import { documentOf, mirrorOf } from './models';
import { monaco } from './monaco';
import { positionsIn } from './positions';

type Editor = monaco.editor.IStandaloneCodeEditor;

registerColouring();
applyTheme(useTheme.getState());
useTheme.subscribe(applyTheme);

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Text',
  automaticLayout: true,
  fontFamily: token('font-code'),
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  stickyScroll: { enabled: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  occurrencesHighlight: 'off',
  renderLineHighlightOnlyWhenFocus: true,
  unusualLineTerminators: 'off',
  wordBasedSuggestions: 'off',
  trimAutoWhitespace: false,
};

function selectAtCursor(editor: Editor): void {
  const model = editor.getModel();
  const position = editor.getPosition();
  const document = model && documentOf(model);
  if (!document || !position || !editor.hasWidgetFocus() || document.shown !== document.parsed)
    return;
  const site = outlineOf(document.shown).around(positionsIn(document.text).offsetAt(position));
  select(document.id, site?.outer.start, 'text');
}

/** Marks the node that is selected in the graph, and scrolls to it. */
function useSharedSelection(editor: Editor | undefined, document: OpenDocument): void {
  const { text, selectedIn } = document;
  const site = document.shown === document.parsed ? selectedSite(document) : undefined;
  useEffect(() => {
    if (!editor || !site || selectedIn === 'text') return undefined;
    const positions = positionsIn(text);
    const range = positions.rangeOf(site.outer);
    const marks = editor.createDecorationsCollection([
      { range, options: { className: 'selected-node' } },
    ]);
    if (!editor.hasWidgetFocus()) {
      editor.setPosition(positions.positionAt(site.outer.start));
      editor.revealRangeInCenterIfOutsideViewport(
        positions.rangeOf(site.node.head),
        monaco.editor.ScrollType.Immediate,
      );
    }
    return () => marks.clear();
  }, [editor, site, text, selectedIn]);
}

export default function TextEditor({ document }: { readonly document: OpenDocument }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const request = useCursorRequest((state) => state.request);
  const { id, parsed, text } = document;

  useEffect(() => {
    if (!element.current) return undefined;
    const created = monaco.editor.create(element.current, OPTIONS);
    created.onDidChangeCursorPosition(({ source }) => {
      if (source !== 'api' && source !== 'modelChange') selectAtCursor(created);
    });
    setEditor(created);
    return () => created.dispose();
  }, []);

  useLayoutEffect(() => {
    const current = documentWithId(id);
    if (!editor || !current) return undefined;
    const mirror = mirrorOf(current);
    editor.setModel(mirror.model);
    editor.restoreViewState(mirror.viewState);
    return () => {
      mirror.viewState = editor.saveViewState();
    };
  }, [editor, id]);

  useEffect(() => {
    const model = editor?.getModel();
    if (model) showMarkers(model, parsed);
  }, [editor, parsed]);

  useEffect(() => {
    if (!editor || !request) return;
    useCursorRequest.setState({ request: undefined });
    editor.focus();
    if (request.offset === undefined) return;
    const position = positionsIn(text).positionAt(request.offset);
    editor.setPosition(position, 'request');
    editor.revealPositionInCenterIfOutsideViewport(position);
  }, [editor, request, text]);

  useSharedSelection(editor, document);

  // React Flow leaves keys alone that are typed within `nokey`.
  return <div ref={element} className="text-editor nokey" />;
}
