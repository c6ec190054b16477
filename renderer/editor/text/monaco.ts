import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';

/* The only module that loads Monaco. It is large, so only the lazy text pane may import this. */

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

export const LANGUAGE = 'behaviour-tree';

monaco.languages.register({ id: LANGUAGE });

export type Editor = monaco.editor.IStandaloneCodeEditor;

export { monaco };
