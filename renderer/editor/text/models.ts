import { applyChange, difference } from '#core/language/edits/text-edit';

import type { OpenDocument } from '../../documents/document';
import { documentWithId, setText, useDocuments } from '../../documents/store';
import { LANGUAGE, monaco } from './monaco';
import { positionsIn } from './positions';

/** Keystrokes closer together than this, in one place, are undone as one. */
const TYPING_PAUSE = 1000;

/** Keeps one of Monaco's models and one document saying the same thing. */
class Mirror {
  readonly model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null = null;
  private text: string;
  private following = false;
  private burst = { key: '', time: 0, end: 0 };

  constructor(document: OpenDocument) {
    this.text = document.text;
    const uri = monaco.Uri.from({ scheme: 'tab', path: document.id });
    this.model = monaco.editor.createModel(document.text, LANGUAGE, uri);
    this.model.updateOptions({ tabSize: 2, bracketColorizationOptions: NO_RAINBOW });
    this.model.onDidChangeContent((event) => {
      if (!this.following) this.takeTyping(document.id, event);
    });
  }

  /** Changes only what differs, so that the cursor and the scroll position stay. */
  follow({ text }: OpenDocument): void {
    if (text === this.text) return;
    this.text = text;
    const { model } = this;
    const plain = text.replace(/^\uFEFF/, '').replaceAll(/\r\n?|\n/g, model.getEOL());
    const edit = difference(model.getValue(), plain);
    const range = monaco.Range.fromPositions(
      model.getPositionAt(edit.start),
      model.getPositionAt(edit.end),
    );
    this.following = true;
    model.applyEdits([{ range, text: edit.text }]);
    // An edit that splits a CRLF pair or a surrogate pair cannot be given as a range.
    if (model.getValueLength() !== plain.length) model.setValue(plain);
    this.following = false;
  }

  private takeTyping(id: string, { changes }: monaco.editor.IModelContentChangedEvent): void {
    const positions = positionsIn(this.text);
    const edits = changes.map(({ range, text }) => ({ ...positions.spanOf(range), text }));
    this.text = applyChange(this.text, edits);

    const [edit] = edits;
    const time = performance.now();
    const keystroke = edit !== undefined && edits.length === 1 && edit.text.length <= 2;
    const continues =
      keystroke &&
      time - this.burst.time < TYPING_PAUSE &&
      Math.abs(edit.end - this.burst.end) <= 1;
    const key = continues ? this.burst.key : `typing ${time}`;
    this.burst = { key, time: keystroke ? time : 0, end: edit ? edit.start + edit.text.length : 0 };
    setText(id, this.text, key);
  }
}

const NO_RAINBOW = { enabled: false, independentColorPoolPerBracketType: false };

const mirrors = new Map<string, Mirror>();

export function mirrorOf(document: OpenDocument): Mirror {
  let mirror = mirrors.get(document.id);
  if (!mirror) mirrors.set(document.id, (mirror = new Mirror(document)));
  return mirror;
}

export function documentOf(model: monaco.editor.ITextModel): OpenDocument | undefined {
  return documentWithId(model.uri.path);
}

useDocuments.subscribe(() => {
  for (const [id, mirror] of mirrors) {
    const document = documentWithId(id);
    if (document) mirror.follow(document);
    else {
      mirrors.delete(id);
      mirror.model.dispose();
    }
  }
});
