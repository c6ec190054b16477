import { CircleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';

import { InputError } from '#core/errors';
import { shortened } from '#core/wording';

import { usePendingField } from './pending-fields';
import { reportError } from './toasts';

interface FrameProps {
  readonly label: string;
  /** Faint words after the label, such as a type. */
  readonly aside?: string;
  readonly hint?: string;
  /** A button at the end of the label's line. */
  readonly action?: ReactNode;
  /** Why it cannot be changed now. */
  readonly blocked?: string;
  readonly value: string;
  /** If it throws an `InputError`, the field keeps what was typed and shows why. */
  readonly onCommit: (value: string) => void;
}

interface CommitFieldProps extends FrameProps {
  readonly placeholder?: string;
  /** Asked for once the field has the focus. */
  readonly offers?: () => readonly string[];
  /** Prose takes several lines, and Shift+Enter starts another. */
  readonly kind?: 'word' | 'code' | 'prose';
  /** For a field that exists only to be filled in. It takes the focus, and goes if it is left empty. */
  readonly onAbandon?: () => void;
}

/** Why a commit was refused, if it was. */
function refusalOf(commit: () => void): string | undefined {
  try {
    commit();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** A text that takes effect on Enter, on leaving it, or before any command. Escape puts back what was there. */
export function CommitField(props: CommitFieldProps): ReactNode {
  const { label, value, placeholder, offers, kind = 'code', blocked, onCommit, onAbandon } = props;
  const id = useId();
  const [draft, setDraft] = useState<{ typed: string; over: string; refusal?: string }>();
  const [offered, setOffered] = useState<readonly string[]>([]);
  // An undo, or an edit of the text, outdates what was being typed.
  const current = draft?.over === value ? draft : undefined;

  const changed = current?.typed.trim() === value ? undefined : current;

  // A field that is taken off the screen gets no blur, and has nowhere left to show a refusal.
  const farewell = useRef<() => void>(undefined);
  useEffect(() => {
    farewell.current = () => {
      if (!changed) return;
      const refusal = changed.refusal ?? refusalOf(() => onCommit(changed.typed));
      if (refusal)
        reportError(`${label} was not changed to "${shortened(changed.typed)}". ${refusal}`);
    };
  });
  useEffect(() => () => farewell.current?.(), []);

  const abandon = (): void => {
    farewell.current = undefined;
    setDraft(undefined);
    onAbandon?.();
  };
  const commit = (): void => {
    if (!changed) return abandon();
    const refusal = refusalOf(() => onCommit(changed.typed));
    if (refusal === undefined) farewell.current = undefined;
    setDraft(refusal === undefined ? undefined : { ...changed, refusal });
  };
  usePendingField(changed !== undefined && changed.refusal === undefined, commit);
  const onKeyDown = ({ key, shiftKey, nativeEvent }: KeyboardEvent): void => {
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') abandon();
    if (key !== 'Enter' || (kind === 'prose' && shiftKey)) return;
    nativeEvent.preventDefault();
    commit();
  };
  const shared = {
    id,
    value: current?.typed ?? value,
    placeholder,
    title: blocked,
    readOnly: blocked !== undefined,
    'aria-invalid': current?.refusal !== undefined,
    'aria-describedby': current?.refusal && `${id}-refusal`,
    // With nothing typed, Undo is the document's.
    'data-shared-undo': current ? undefined : true,
    onChange: ({ target }: { target: { value: string } }) =>
      setDraft({ typed: target.value, over: value }),
    onBlur: commit,
    onKeyDown,
  };
  return (
    <Frame {...props} id={id} refusal={current?.refusal}>
      {kind === 'prose' ? (
        <textarea {...shared} className="input" rows={2} />
      ) : (
        <input
          {...shared}
          className={kind === 'code' ? 'input code' : 'input'}
          spellCheck={false}
          autoComplete="off"
          autoFocus={onAbandon !== undefined}
          list={offers && `${id}-offers`}
          onFocus={() => setOffered(offers?.() ?? [])}
        />
      )}
      {offers && (
        <datalist id={`${id}-offers`}>
          {[...new Set(offered)].map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      )}
    </Frame>
  );
}

interface CommitSelectProps extends FrameProps {
  readonly options: readonly (readonly [value: string, text: string])[];
}

/** A choice that takes effect at once, or says why it cannot. */
export function CommitSelect(props: CommitSelectProps): ReactNode {
  const { value, options, blocked, onCommit } = props;
  const id = useId();
  const [refusal, setRefusal] = useState<string>();
  return (
    <Frame {...props} id={id} refusal={refusal}>
      <select
        id={id}
        className="input"
        value={value}
        title={blocked}
        disabled={blocked !== undefined}
        aria-describedby={refusal && `${id}-refusal`}
        onChange={({ target }) => setRefusal(refusalOf(() => onCommit(target.value)))}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Frame>
  );
}

function Frame(
  props: FrameProps & { id: string; refusal: string | undefined; children: ReactNode },
): ReactNode {
  const { id, label, aside, hint, action, refusal, children } = props;
  return (
    <div className="field commit-field">
      <div className="row field-label" title={hint}>
        <label htmlFor={id} className="ellipsis">
          {label}
        </label>
        <span className="grow faint ellipsis">{aside}</span>
      </div>
      {children}
      {action}
      {refusal && (
        <p id={`${id}-refusal`} className="notice danger" role="alert">
          <CircleAlert /> {refusal}
        </p>
      )}
    </div>
  );
}
