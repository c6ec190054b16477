import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';

import { loadedWorker } from '../../ui/workers';
import EditorWorker from './monaco.worker?worker';

/* The only module that loads Monaco. It is large, so only the lazy text pane may import this. */

globalThis.MonacoEnvironment = { getWorker: () => loadedWorker(EditorWorker) };

export const LANGUAGE = 'behaviour-tree';
export const XML_LANGUAGE = 'behaviour-tree-xml';

for (const id of [LANGUAGE, XML_LANGUAGE]) monaco.languages.register({ id });

export type Editor = monaco.editor.IStandaloneCodeEditor;

export { monaco };
