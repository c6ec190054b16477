import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';

import type { OpenDocument } from '../../documents/document';
import { documentWithId } from '../../documents/store';
import { useTheme } from '../../shell/theme';
import type { Problem } from '../problems';
import { registerActions } from './actions';
import { colourBy } from './colouring';
import { useCursorRequest } from './cursor';
import { linkDefinitions } from './definitions';
import { watchKeyboard } from './keyboard';
import { deadBranches, showMarkers } from './markers';
import { mirrorOf } from './models';
import { type Editor, monaco } from './monaco';
import { OPTIONS } from './options';
import { positionsIn } from './positions';
import { registerProviders } from './providers';
import { followPointer, useReadings } from './readings';
import { followCursor, useGraphSelection } from './selection';
import { TextMenu } from './TextMenu';
import { applyTheme } from './theme';
import './widgets.css';

registerProviders();
registerActions();
applyTheme(useTheme.getState());
useTheme.subscribe(applyTheme);

interface TextEditorProps {
  readonly document: OpenDocument;
  readonly problems: readonly Problem[];
}

export default function TextEditor({ document, problems }: TextEditorProps): ReactNode {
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
    linkDefinitions(created);
    followPointer(created);
    setEditor(created);
    return () => created.dispose();
  }, []);

  useLayoutEffect(() => colourBy({ parsed, shown }), [parsed, shown]);

  useLayoutEffect(() => {
    const current = documentWithId(id);
    if (!editor || !current) return undefined;
    const mirror = mirrorOf(current);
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

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return undefined;
    showMarkers(model, problems);
    const faded = editor.createDecorationsCollection(deadBranches(problems));
    return () => faded.clear();
  }, [editor, problems]);

  useEffect(() => {
    if (!editor || !request) return;
    useCursorRequest.setState({ request: undefined });
    editor.focus();
    if (request.offset === undefined) return;
    const position = positionsIn(text).positionAt(request.offset);
    editor.setPosition(position, 'request');
    editor.revealPositionInCenterIfOutsideViewport(position);
  }, [editor, request, text]);

  useGraphSelection(editor, document);
  useReadings(editor, document);

  // React Flow leaves keys alone that are typed within `nokey`.
  return (
    <TextMenu editor={editor}>
      <div ref={element} className="text-editor nokey" />
    </TextMenu>
  );
}
