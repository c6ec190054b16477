import { cursorAfterLayout, cursorAfterUndo } from '#core/language/assist/cursor';
import { isXml, type TreeDocument } from '#core/language/checking/document';
import { lineBreakOf } from '#core/language/edits/lines';
import { applyChange, difference, type TextEdit } from '#core/language/edits/text-edit';

import type { OpenDocument } from '../../state/documents/document';
import { travel } from '../../state/documents/project';
import { documentWithId, setText, useDocuments } from '../../state/documents/store';
import { LANGUAGE, monaco, XML_LANGUAGE } from './monaco';
import { type Positions, positionsIn } from './positions';
import { typing } from './typing';

const NO_RAINBOW = { enabled: false, independentColorPoolPerBracketType: false };

const languageOf = (parsed: TreeDocument): string => (isXml(parsed) ? XML_LANGUAGE : LANGUAGE);

/** Keeps one of Monaco's models and one document saying the same thing. */
class Mirror {
  readonly model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null = null;
  private text: string;
  private redoSteps = 0;
  private following = false;

  constructor({ id, text, parsed }: OpenDocument) {
    this.text = text;
    this.model = monaco.editor.createModel(
      text,
      languageOf(parsed),
      monaco.Uri.from({ scheme: 'tab', path: id }),
    );
    // XML keeps the indentation that Monaco finds in it.
    const indentation = isXml(parsed) ? {} : { tabSize: 2, indentSize: 2 };
    this.model.updateOptions({ ...indentation, bracketColorizationOptions: NO_RAINBOW });
    // Each of Monaco's ways to undo ends here, so its own stack is never played back.
    this.model.undo = () => travel(id, 'undo');
    this.model.redo = () => travel(id, 'redo');
    this.model.onDidChangeContent((event) => {
      if (!this.following) this.takeTyping(id, event);
    });
  }

  follow({ text, history, parsed }: OpenDocument): void {
    const travelled = Math.abs(history.redo.length - this.redoSteps) === 1;
    this.redoSteps = history.redo.length;
    if (this.model.getLanguageId() !== languageOf(parsed))
      monaco.editor.setModelLanguage(this.model, languageOf(parsed));
    if (text === this.text) return;
    typing.interrupt();
    const editor = monaco.editor.getEditors().find((each) => each.getModel() === this.model);
    const position = editor?.hasTextFocus() ? editor.getPosition() : null;
    const cursorAfter = travelled ? cursorAfterUndo : cursorAfterLayout;
    const cursor =
      position && cursorAfter(this.text, text, positionsIn(this.text).offsetAt(position));

    const before = this.text;
    this.text = text;
    if (position) editor?.trigger('api', 'leaveSnippet', {});
    this.show(before);
    if (typeof cursor !== 'number') return;
    const moved = positionsIn(text).positionAt(cursor);
    editor?.setPosition(moved);
    editor?.revealPositionInCenterIfOutsideViewport(moved, monaco.editor.ScrollType.Immediate);
  }

  /** Changes only what differs, so that the scroll position and the folds stay. */
  private show(before?: string): void {
    const { model } = this;
    if (model.isDisposed()) return;
    // Monaco holds such a text just as it is, which spares reading it back.
    const isPlain = (text: string): boolean =>
      model.getEOL() === '\n' && !text.startsWith('\uFEFF') && !text.includes('\r');
    const shown =
      before !== undefined && isPlain(before) && before.length === model.getValueLength()
        ? before
        : model.getValue();
    const plain = isPlain(this.text)
      ? this.text
      : this.text.replace(/^\uFEFF/, '').replaceAll(/\r\n?|\n/g, model.getEOL());
    if (shown === plain) return;
    const { start, end, text } = inWholeCharacters(shown, difference(shown, plain));
    const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
    this.following = true;
    model.applyEdits([{ range, text }]);
    this.following = false;
  }

  private takeTyping(id: string, { changes }: monaco.editor.IModelContentChangedEvent): void {
    const positions = positionsIn(this.text);
    const edits = changes.map(({ range, text }) => {
      const span = positions.spanOf(range);
      // A new line ends as the one that it was made from does.
      const rest = this.text.slice(span.start);
      const lineBreak = lineBreakOf(/[\r\n]/.test(rest) ? rest : this.text);
      return { ...span, text: text.replaceAll(/\r?\n/g, lineBreak) };
    });
    this.text = applyChange(this.text, edits);
    setText(id, this.text, typing.takeMergeKey());
    // An edit that brings a lone CR up to an LF makes one line end of two, which Monaco cannot know.
    if (this.text.includes('\r')) queueMicrotask(() => this.show());
  }
}

/** Monaco's ranges cannot split a surrogate pair, as the difference between two emoji does. */
function inWholeCharacters(before: string, { start, end, text }: TextEdit): TextEdit {
  const lead = /[\uD800-\uDBFF]/.exec(before[start - 1] ?? '')?.[0] ?? '';
  const trail = /[\uDC00-\uDFFF]/.exec(before[end] ?? '')?.[0] ?? '';
  return { start: start - lead.length, end: end + trail.length, text: lead + text + trail };
}

const mirrors = new Map<string, Mirror>();

export function mirrorOf(document: OpenDocument): Mirror {
  let mirror = mirrors.get(document.id);
  if (!mirror) mirrors.set(document.id, (mirror = new Mirror(document)));
  return mirror;
}

/** A model's document, and the means to speak of places in it. */
export interface Context extends OpenDocument {
  readonly positions: Positions;
}

export function contextOf(model: monaco.editor.ITextModel | null): Context | undefined {
  const document = model && documentWithId(model.uri.path);
  return document ? { ...document, positions: positionsIn(document.text) } : undefined;
}

/** As `contextOf`, at a position in an editor, which is by default its cursor. */
export function contextAt(
  editor: monaco.editor.ICodeEditor,
  position: monaco.IPosition | null = editor.getPosition(),
): (Context & { readonly offset: number }) | undefined {
  const context = contextOf(editor.getModel());
  return context && position
    ? { ...context, offset: context.positions.offsetAt(position) }
    : undefined;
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
