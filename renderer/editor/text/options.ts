import { token } from '../../shell/theme';
import type { monaco } from './monaco';

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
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
  // Monaco's marking of occurrences leaves a rejected promise behind when its tab closes.
  occurrencesHighlight: 'off',
  renderLineHighlightOnlyWhenFocus: true,
  unusualLineTerminators: 'off',
  wordBasedSuggestions: 'off',
  trimAutoWhitespace: false,
  autoIndent: 'keep',
  contextmenu: false,
  links: false,
  colorDecorators: false,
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
