import { isWrittenOut } from '#core/language/assist/completion';
import { indentAfterBreak } from '#core/language/assist/layout';

import { focusedText } from './cursor';
import { contextAt, contextOf } from './models';
import { type Editor, monaco } from './monaco';
import { typing } from './typing';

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
export function breakLine(editor: monaco.editor.ICodeEditor): void {
  const context = contextOf(editor.getModel());
  if (!context) return;
  const { parsed, positions, text } = context;
  const edits = (editor.getSelections() ?? []).map((selection) => {
    const { start, end } = positions.spanOf(selection);
    const spaces = text.slice(end).search(/[^ \t]|$/);
    const range = positions.rangeOf({ start, end: end + spaces });
    return { range, text: `\n${indentAfterBreak(parsed, start)}`, forceMoveMarkers: true };
  });
  editor.executeEdits('keyboard', edits, (made) =>
    made.map(({ range }) => monaco.Selection.fromPositions(range.getEndPosition())),
  );
  const position = editor.getPosition();
  if (position) editor.revealPosition(position, monaco.editor.ScrollType.Immediate);
}
