// oxlint-disable-next-line import/no-unassigned-import -- it sets the worker's message handler
import 'monaco-editor/editor/editor.worker';

// `loadedWorker` waits for this.
postMessage('loaded');
