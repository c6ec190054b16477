import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

import { type Answer, ANSWER_LABELS, ANSWERS } from '#core/study/ballot';
import type { Footage } from '#core/worlds/arena/replay/footage';

import { Choices } from '../../ui/Choices';
import { ClipPlayer } from './ClipPlayer';
import type { Showing } from './paper';

interface QuestionProps {
  readonly footage: Footage;
  readonly names: Showing['names'];
  readonly vote: Answer | null;
  readonly onVote: (vote: Answer) => void;
  readonly onTurn: (by: 1 | -1) => void;
}

/** One clip, and the judge's answer to it. */
export function Question({ footage, names, vote, onVote, onTurn }: QuestionProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.focus(), []);
  const labels = { ...ANSWER_LABELS, first: names[0], second: names[1] };
  return (
    <form
      ref={form}
      className="question"
      aria-label="Who is human?"
      tabIndex={-1}
      onSubmit={(event) => {
        event.preventDefault();
        if (vote) onTurn(1);
      }}
      onKeyDown={({ key, ctrlKey, metaKey, altKey, currentTarget }) => {
        const digit = Number(key);
        if (ctrlKey || metaKey || altKey || !(digit > 0)) return;
        // The focus goes too, so that Enter then submits as in any form.
        const radio = currentTarget.querySelectorAll<HTMLElement>('[type=radio]')[digit - 1];
        radio?.focus();
        radio?.click();
      }}
    >
      <ClipPlayer footage={footage} names={names} />
      <footer>
        <h2>Who is human?</h2>
        <Choices
          label="Answer"
          options={ANSWERS.map((answer, index) => [
            answer,
            <>
              <kbd aria-hidden>{index + 1}</kbd> {labels[answer]}
            </>,
          ])}
          chosen={vote ?? undefined}
          onChoose={onVote}
        />
        <div className="row">
          <button type="button" className="button" onClick={() => onTurn(-1)}>
            <ArrowLeft /> Back
          </button>
          <button type="submit" className="button primary" aria-disabled={!vote}>
            Next <ArrowRight />
          </button>
        </div>
      </footer>
    </form>
  );
}
