import * as monaco from 'monaco-editor/editor';
// Only these, since a feature listens to every edit even when its option is off.
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/caretOperations/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/cursorUndo/register';
import 'monaco-editor/features/dnd/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoLine/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/lineSelection/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/longLinesHelper/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/smartSelect/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/suggest/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/unicodeHighlighter/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/features/wordPartOperations/register';
// The feature `suggest` leaves this to one for inline completions.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';

import { loadedWorker } from '../../ui/workers';
import EditorWorker from './monaco.worker?worker';

/* The only module that loads Monaco. It is large, so only the lazy text pane may import this. */

globalThis.MonacoEnvironment = { getWorker: () => loadedWorker(EditorWorker) };

export const LANGUAGE = 'behaviour-tree';
export const XML_LANGUAGE = 'behaviour-tree-xml';

for (const id of [LANGUAGE, XML_LANGUAGE]) monaco.languages.register({ id });

export type Editor = monaco.editor.IStandaloneCodeEditor;

export { monaco };
