import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';

import { isXml } from '#core/language/checking/document';

import type { Command } from '../../commands/command';
import { RightClickMenu } from '../../commands/controls';
import { HISTORY_COMMANDS } from '../../state/documents/commands';
import type { OpenDocument } from '../../state/documents/document';
import { activeDocument, documentWithId } from '../../state/documents/store';
import { useSettled } from '../../state/documents/useSettled';
import { useCursorRequest } from '../../state/focus';
import { token, useTheme } from '../../ui/theme';
import {
  carryDeclarations,
  linkDefinitions,
  redrawBeforeMouseEvents,
  registerActions,
  watchKeyboard,
} from './actions';
import { TEXT_COMMANDS } from './commands';
import {
  followCursor,
  followPointer,
  markOccurrences,
  useAnnotations,
  useGraphSelection,
  useProblemMarks,
} from './decorations';
import { mirrorOf } from './models';
import { type Editor, monaco } from './monaco';
import { positionsIn } from './positions';
import { useProblems } from './problems';
import { registerProviders } from './providers';
import { applyTheme, colourBy } from './theme';
import './widgets.css';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Text',
  automaticLayout: true,
  fontFamily: token('font-code'),
  fontSize: 12,
  lineHeight: 19,
  lineDecorationsWidth: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  // Otherwise each move of the cursor redraws the guides of every line, and a deep tree's has dozens.
  guides: { highlightActiveIndentation: false },
  // The typed character is drawn before its list is.
  quickSuggestionsDelay: 50,
  // Monaco would also break after the point of a number.
  wordWrapBreakAfterCharacters: ' \t)›',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  renderLineHighlightOnlyWhenFocus: true,
  wordBasedSuggestions: 'off',
  trimAutoWhitespace: false,
  autoIndent: 'keep',
  contextmenu: false,
  pasteAs: { enabled: false },
  dropIntoEditor: { enabled: false },
  unicodeHighlight: { ambiguousCharacters: false },
  // A list that "(" opens has nothing chosen, so Enter and Tab keep their meanings.
  suggest: {
    showIcons: false,
    selectionMode: 'whenQuickSuggestion',
    snippetsPreventQuickSuggestions: false,
  },
};

/** The app's own menu, since Monaco's knows nothing of the document's history or commands. */
function menuFor(editor: Editor | undefined): Command[][] {
  // Monaco handles these keys itself. They are given for the menu to show.
  const action = (id: string, label: string, key: string): Command => ({
    id,
    label,
    keys: [key],
    run: () => editor?.trigger('menu', id, undefined),
  });
  return [
    [
      action('text.goToDefinition', 'Go to definition', 'F12'),
      action('editor.action.rename', 'Rename…', 'F2'),
      action('editor.action.quickFix', 'Quick fix…', 'Mod+.'),
    ],
    [HISTORY_COMMANDS.undo, HISTORY_COMMANDS.redo],
    [
      action('editor.action.clipboardCutAction', 'Cut', 'Mod+X'),
      action('editor.action.clipboardCopyAction', 'Copy', 'Mod+C'),
      action('editor.action.clipboardPasteAction', 'Paste', 'Mod+V'),
    ],
    [action('editor.action.commentLine', 'Toggle comment', 'Mod+/'), TEXT_COMMANDS.format],
  ];
}

/** XML is indented so deeply that wrapping would leave a column a few letters wide. */
const wrappingOf = ({ parsed }: OpenDocument): 'on' | 'off' => (isXml(parsed) ? 'off' : 'on');

registerProviders();
registerActions();
applyTheme(useTheme.getState());
useTheme.subscribe(applyTheme);

export default function TextEditor({ document }: { readonly document: OpenDocument }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const request = useCursorRequest((state) => state.request);
  const { id, parsed, shown, text } = document;
  const { balanced } = parsed.syntax;

  useEffect(() => {
    if (!element.current) return undefined;
    const created = monaco.editor.create(element.current, OPTIONS);
    watchKeyboard(created);
    followCursor(created);
    markOccurrences(created);
    linkDefinitions(created);
    carryDeclarations(created);
    followPointer(created);
    redrawBeforeMouseEvents(created);
    // The list of quick fixes belongs to no editor, and would later act on one that has gone.
    const hideFixes = (): void => created.trigger('pane', 'hideCodeActionWidget', undefined);
    created.onWillChangeModel(hideFixes);
    setEditor(created);
    return () => {
      hideFixes();
      created.dispose();
    };
  }, []);

  useLayoutEffect(() => colourBy({ parsed, shown }), [parsed, shown]);

  useLayoutEffect(() => {
    const current = documentWithId(id);
    if (!editor || !current) return undefined;
    const mirror = mirrorOf(current);
    // Between models, so that neither text is wrapped for nothing.
    editor.setModel(null);
    editor.updateOptions({
      wordWrap: wrappingOf(current),
      // One to spare, or the numbers would touch the pane's edge.
      lineNumbersMinChars: Math.max(3, String(mirror.model.getLineCount()).length + 1),
    });
    editor.setModel(mirror.model);
    editor.restoreViewState(mirror.viewState);
    // Colours what is in view now, rather than a moment after it is first drawn.
    editor.handleInitialized?.();
    return () => {
      mirror.viewState = editor.saveViewState();
    };
  }, [editor, id]);

  // A typed ")" steps over the next one, unless the text is short of one.
  useLayoutEffect(() => {
    editor?.updateOptions({ autoClosingOvertype: balanced ? 'always' : 'auto' });
  }, [editor, balanced]);

  const wordWrap = wrappingOf(document);
  useLayoutEffect(() => editor?.updateOptions({ wordWrap }), [editor, wordWrap]);

  useProblemMarks(editor, useProblems(useSettled(document)));

  useEffect(() => {
    if (!editor || !request || id !== activeDocument()?.id) return;
    useCursorRequest.setState({ request: undefined });
    editor.focus();
    if (request.offset === undefined) return;
    const position = positionsIn(text).positionAt(request.offset);
    editor.setPosition(position, 'request');
    editor.revealPositionInCenterIfOutsideViewport(position);
  }, [editor, request, id, text]);

  useGraphSelection(editor, document);
  useAnnotations(editor, document);
  // After all that decorates it. Monaco would wait for the frame, and leave idle the time until then.
  useEffect(() => editor?.render(), [editor, text]);

  const refocus = (event: Event): void => {
    event.preventDefault();
    editor?.focus();
  };
  // React Flow leaves keys alone that are typed within `nokey`.
  return (
    <RightClickMenu
      groups={() => menuFor(editor)}
      refocus={refocus}
      onOpenChange={() => editor?.trigger('menu', 'editor.action.hideHover', undefined)}
    >
      <div ref={element} className="text-editor nokey" />
    </RightClickMenu>
  );
}
