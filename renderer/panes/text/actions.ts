import { isWrittenOut } from '#core/language/assist/completion';
import { indentAfterBreak } from '#core/language/assist/layout';
import { type Definition, definitionAt } from '#core/language/assist/names';
import { isXml } from '#core/language/checking/document';
import { clipText, rebindPasted } from '#core/language/edits/clipboard';
import { xmlIndentAfterBreak } from '#core/language/xml/assist/cursor';
import { xmlDefinitionAt } from '#core/language/xml/assist/names';

import { clippingOf, remember } from '../../state/documents/clipboard';
import { openUsed } from '../../state/documents/files';
import { readUsed } from '../../state/documents/used-files';
import { focusText } from '../../state/focus';
import { attempt, tell } from '../../ui/toasts';
import { focusedText } from './commands';
import { type Context, contextAt, contextOf } from './models';
import { type Editor, monaco } from './monaco';
import { problemsOf } from './problems';
import { typing } from './typing';

/* Monaco's own "go to definition" wants a model of the target, and a used file has none until opened. */

async function goTo({ source, offset }: Definition, from: string): Promise<void> {
  if (source.file !== from) await openUsed(source.file);
  focusText(offset);
}

function definitionIn({
  parsed,
  offset,
}: Context & { readonly offset: number }): Definition | undefined {
  return (parsed.xml ? xmlDefinitionAt : definitionAt)(parsed, offset, readUsed);
}

function goToDefinition(editor: monaco.editor.ICodeEditor): void {
  const context = contextAt(editor);
  const definition = context && definitionIn(context);
  if (definition) attempt(() => goTo(definition, context.parsed.source.file));
  else tell("Put the cursor on a declared name, or on a used file's path.");
}

/**
 * To find what is under the mouse, Monaco first redraws the lines that have changed, and drops the event if
 * that replaced its target. A redraw at the pointer event, which comes first, gives the mouse event a target that stays.
 */
export function redrawBeforeMouseEvents(editor: Editor): void {
  for (const event of ['pointerdown', 'pointermove'])
    editor.getContainerDomNode().addEventListener(event, () => editor.render(), { capture: true });
}

/** With Control or Command held, what has a definition is a link to it. */
export function linkDefinitions(editor: Editor): void {
  const underline = editor.createDecorationsCollection();
  const linkUnder = ({ event, target }: monaco.editor.IEditorMouseEvent): monaco.IRange[] => {
    const onText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT;
    const context =
      onText && (event.ctrlKey || event.metaKey) && contextAt(editor, target.position);
    const definition = context && definitionIn(context);
    return definition ? [context.positions.rangeOf(definition.from)] : [];
  };
  const options = { inlineClassName: 'definition-link' };
  editor.onMouseMove((mouse) =>
    underline.set(linkUnder(mouse).map((range) => ({ range, options }))),
  );
  editor.onKeyUp(() => underline.clear());
  editor.onMouseUp((mouse) => {
    const isClick = mouse.event.leftButton && editor.getSelection()?.isEmpty();
    if (!isClick || linkUnder(mouse).length === 0) return;
    underline.clear();
    goToDefinition(editor);
  });
}

/** Text that is pasted into another file takes along the declarations that it names, as a subtree does. */
export function carryDeclarations(editor: Editor): void {
  const copy = (): void => {
    const [context, selection] = [contextOf(editor.getModel()), editor.getSelection()];
    if (!context || !selection || isXml(context.parsed)) return;
    // With nothing selected, Monaco copies the line.
    const { startLineNumber: line } = selection;
    const range = selection.isEmpty() ? new monaco.Range(line, 1, line + 1, 1) : selection;
    remember(context.id, clipText(context.parsed, context.positions.spanOf(range)));
  };
  for (const event of ['copy', 'cut'])
    editor.getContainerDomNode().addEventListener(event, copy, { capture: true });

  editor.onDidPaste(({ range }) => {
    const context = contextOf(editor.getModel());
    if (!context) return;
    const { id, parsed, positions, text } = context;
    const span = positions.spanOf(range);
    const { from, declarations } = clippingOf(text.slice(span.start, span.end));
    // Within one file a name means what it means now, even if that has been edited since the copy.
    if (!declarations || from === id || isXml(parsed)) return;
    const change = rebindPasted(parsed, span, declarations);
    editor.executeEdits(
      'paste',
      change.map((edit) => ({
        range: positions.rangeOf(edit),
        text: edit.text,
        forceMoveMarkers: true,
      })),
    );
  });
}

const BROWSING_KEYS = new Set(['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown']);

/** Tells the undo history what is typing, and keeps Enter for new lines once a name is finished. */
export function watchKeyboard(editor: Editor): void {
  let isBrowsing = false;
  editor.onKeyDown(({ browserEvent }) => {
    typing.pressed(browserEvent);
    const context = browserEvent.key === 'Enter' && !isBrowsing && contextAt(editor);
    if (context && isWrittenOut(context.parsed, context.offset)) {
      editor.trigger('keyboard', 'hideSuggestWidget', {});
    }
    isBrowsing = BROWSING_KEYS.has(browserEvent.key);
  });
  editor.onMouseDown(() => typing.interrupt());
  editor.onDidFocusEditorText(() => {
    focusedText.selectAll = () => {
      typing.interrupt();
      editor.trigger('menu', 'editor.action.selectAll', undefined);
    };
  });
  editor.onDidDispose(() => (focusedText.selectAll = undefined));
  editor.onDidBlurEditorText(() => {
    focusedText.selectAll = undefined;
    typing.interrupt();
  });
}

/** Monaco indents by patterns on one line, which cannot tell how many brackets are open. */
function breakLine(editor: monaco.editor.ICodeEditor): void {
  const context = contextOf(editor.getModel());
  if (!context) return;
  const { parsed, shown, positions, text } = context;
  const edits = (editor.getSelections() ?? []).map((selection) => {
    const { start, end } = positions.spanOf(selection);
    const spaces = text.slice(end).search(/[^ \t]|$/);
    const range = positions.rangeOf({ start, end: end + spaces });
    const indent = isXml(parsed)
      ? xmlIndentAfterBreak(text, start, shown)
      : indentAfterBreak(parsed, start);
    return { range, text: `\n${indent}`, forceMoveMarkers: true };
  });
  editor.executeEdits('keyboard', edits, (made) =>
    made.map(({ range }) => monaco.Selection.fromPositions(range.getEndPosition())),
  );
  const position = editor.getPosition();
  if (position) editor.revealPosition(position, monaco.editor.ScrollType.Immediate);
}

/** Monaco's own way skips holes and hints, and cuts long messages off in a narrow pane. */
function goToProblem(editor: monaco.editor.ICodeEditor, way: 'next' | 'previous'): void {
  const context = contextAt(editor);
  if (!context) return;
  const starts = problemsOf(context.parsed)
    .map(({ start }) => start)
    .toSorted((a, b) => a - b);
  const target =
    way === 'next'
      ? (starts.find((start) => start > context.offset) ?? starts[0])
      : (starts.findLast((start) => start < context.offset) ?? starts.at(-1));
  if (target === undefined) return;
  const position = context.positions.positionAt(target);
  editor.setPosition(position, 'request');
  editor.revealPositionInCenterIfOutsideViewport(position, monaco.editor.ScrollType.Immediate);
  editor.trigger('keyboard', 'editor.action.showHover', { focus: 'noAutoFocus' });
}

export function registerActions(): void {
  monaco.editor.addEditorAction({
    id: 'text.goToDefinition',
    label: 'Go to definition',
    keybindings: [monaco.KeyCode.F12],
    run: goToDefinition,
  });
  monaco.editor.addEditorAction({
    id: 'text.nextProblem',
    label: 'Next problem',
    keybindings: [monaco.KeyCode.F8],
    run: (editor) => goToProblem(editor, 'next'),
  });
  monaco.editor.addEditorAction({
    id: 'text.previousProblem',
    label: 'Previous problem',
    keybindings: [monaco.KeyMod.Shift | monaco.KeyCode.F8],
    run: (editor) => goToProblem(editor, 'previous'),
  });
  monaco.editor.addEditorAction({
    id: 'text.breakLine',
    label: 'New line',
    keybindings: [monaco.KeyCode.Enter],
    keybindingContext:
      'editorTextFocus && !(suggestWidgetVisible && suggestWidgetHasFocusedSuggestion)',
    run: breakLine,
  });
}
