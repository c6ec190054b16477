import { problemsOf } from '../problems';
import { goToDefinition } from './definitions';
import { breakLine } from './keyboard';
import { contextAt } from './models';
import { monaco } from './monaco';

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
