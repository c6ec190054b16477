import { type Definition, definitionAt } from '#core/language/assist/names';

import { openUsed } from '../../documents/files';
import { readUsed } from '../../documents/used-files';
import { attempt, tell } from '../../ui/toasts';
import { focusText } from './cursor';
import { contextAt } from './models';
import { type Editor, monaco } from './monaco';

/* Monaco's own "go to definition" wants a model of the target, and a used file has none until opened. */

async function goTo({ source, offset }: Definition, from: string): Promise<void> {
  if (source.file !== from) await openUsed(source.file);
  focusText(offset);
}

export function goToDefinition(editor: monaco.editor.ICodeEditor): void {
  const context = contextAt(editor);
  const definition = context && definitionAt(context.parsed, context.offset, readUsed);
  if (definition) attempt(() => goTo(definition, context.parsed.source.file));
  else tell("Put the cursor on a declared name, or on a used file's path.");
}

/** With Control or Command held, what has a definition is a link to it. */
export function linkDefinitions(editor: Editor): void {
  const underline = editor.createDecorationsCollection();
  const linkUnder = ({ event, target }: monaco.editor.IEditorMouseEvent): monaco.IRange[] => {
    const onText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT;
    const context =
      onText && (event.ctrlKey || event.metaKey) && contextAt(editor, target.position);
    const definition = context && definitionAt(context.parsed, context.offset, readUsed);
    return definition ? [context.positions.rangeOf(definition.from)] : [];
  };
  const options = { inlineClassName: 'definition-link' };
  editor.onMouseMove((mouse) =>
    underline.set(linkUnder(mouse).map((range) => ({ range, options }))),
  );
  editor.onKeyUp(() => underline.clear());
  editor.onMouseUp((mouse) => {
    const isClick = mouse.event.leftButton && editor.getSelection()?.isEmpty();
    if (!isClick || linkUnder(mouse).length === 0) return;
    underline.clear();
    goToDefinition(editor);
  });
}
