import { goToDefinition } from './definitions';
import { breakLine } from './keyboard';
import { monaco } from './monaco';

export function registerActions(): void {
  monaco.editor.addEditorAction({
    id: 'text.goToDefinition',
    label: 'Go to definition',
    keybindings: [monaco.KeyCode.F12],
    run: goToDefinition,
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
