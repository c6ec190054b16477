import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { InputError, messageOf } from '#core/errors';
import { positionAt, type Span } from '#core/language/syntax/diagnostics';
import { testsFileOf } from '#core/testing/format';
import { readTests } from '#core/testing/read';
import { withTest } from '#core/testing/write';
import { baseName } from '#core/wording';

import type { OpenDocument } from '../../../state/documents/document';
import { readTestsFile, type TestsFile, writeTestsFile } from '../../../state/testing/files';
import { Button } from '../../../ui/Button';
import { DialogFrame, showDialog } from '../../../ui/dialogs';
import { pathForTests } from './adding';

export const NEW_RULE = `(rule "Say what must always be so"
  (when CONDITION)
  (never ACTION))`;

/** What was typed in a dialog that was then dismissed, by the path of its tree. */
const unsaved = new Map<string, { readonly before: TestsFile; readonly text: string }>();

/** Opens the text of a tree's tests, at one of them or with a new one at its end. */
export async function editTests(
  document: OpenDocument,
  { at, added }: { at?: Span; added?: string } = {},
): Promise<void> {
  const path = await pathForTests(document);
  if (path === undefined) return;
  const before = await readTestsFile({ path, example: null });
  if (before.error) throw new InputError(before.error);
  const draft = unsaved.get(path);
  const resumed = draft?.before.revision === before.revision ? draft.text : before.text;
  const text = added ? withTest(resumed, added) : resumed;
  // A text area holds every line end as one character.
  const offset = added ? text.lastIndexOf('\n(') + 1 : (at?.start ?? 0);
  const cursor = text.slice(0, offset).replaceAll('\r\n', '\n').length;
  await showDialog((answer) => (
    <TestsEditor {...{ path, before, cursor }} initial={text} onClose={answer} />
  ));
}

function faultsIn(file: string, text: string): string[] {
  try {
    return readTests({ file, text }).flatMap((test) =>
      test.kind === 'unreadable'
        ? `Line ${positionAt(text, test.start).line}: ${test.problem}`
        : [],
    );
  } catch (error) {
    return [messageOf(error)];
  }
}

interface TestsEditorProps {
  readonly path: string;
  readonly before: TestsFile;
  readonly initial: string;
  readonly cursor: number;
  readonly onClose: () => void;
}

function TestsEditor({ path, before, initial, cursor, onClose }: TestsEditorProps): ReactNode {
  const name = baseName(testsFileOf(path));
  const [text, setText] = useState(initial);
  const [fault] = useMemo(() => faultsIn(name, text), [name, text]);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    box.current?.setSelectionRange(cursor, cursor);
    box.current?.focus();
  }, [cursor]);
  const close = (): void => {
    unsaved.delete(path);
    onClose();
  };
  const save = async (): Promise<void> => {
    await writeTestsFile(
      path,
      before,
      before.text.includes('\r\n') ? text.replaceAll(/\r?\n/g, '\r\n') : text,
    );
    close();
  };
  return (
    <DialogFrame title={name} shape="wide">
      <textarea
        ref={box}
        className="input code tests-text"
        aria-label="Text of the tests"
        spellCheck={false}
        wrap="off"
        value={text}
        onChange={({ target }) => {
          unsaved.set(path, { before, text: target.value });
          setText(target.value);
        }}
      />
      <p className={fault ? 'danger' : 'faint'} role="status">
        {fault ??
          'A test is a pin, a bench, a rate or a rule. The manual’s page on tests gives their forms.'}
      </p>
      <div className="dialog-buttons">
        <Button label="Discard" onClick={close} />
        <Button label="Save" look="primary" action={save} />
      </div>
    </DialogFrame>
  );
}
