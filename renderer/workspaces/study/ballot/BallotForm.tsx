import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

import { required } from '#core/errors';
import {
  type Answer,
  ANSWER_LABELS,
  ANSWERS,
  type Ballot,
  LONGEST_JUDGE,
} from '#core/study/ballot';
import type { JudgesCopy } from '#core/study/study';
import { counted } from '#core/wording';
import type { Footage } from '#core/worlds/arena/replay/footage';
import { TURN_MS } from '#core/worlds/arena/scenario/settings';

import { Choices } from '../../../ui/Choices';
import { ClipPlayer } from '../../../worlds/arena/ClipPlayer';
import { type BallotDraft, ballotOf, type ShownClip, shownClipsOf } from './draft';
import './ballot.css';

interface BallotFormProps {
  readonly copy: JudgesCopy;
  readonly draft: BallotDraft;
  readonly onChange: (draft: BallotDraft) => void;
  /** What becomes of a complete ballot: the button's label, its action and what to say of it. */
  readonly casting: {
    readonly label: string;
    readonly cast: (ballot: Ballot) => void;
    readonly advice: ReactNode;
  };
  /** At the end of the header. */
  readonly children?: ReactNode;
}

/** All that a judge sees, in the app and in the exported page alike. */
export function BallotForm(props: BallotFormProps): ReactNode {
  const { copy, draft, onChange, children } = props;
  const { page, votes } = draft;
  const showings = shownClipsOf(draft);
  const turnTo = (place: number): void =>
    onChange({ ...draft, page: place < 0 ? 'welcome' : place < showings.length ? place : 'end' });
  const question = (place: number): ReactNode => {
    const { clip, names } = required(showings[place]);
    return (
      <Question
        key={clip}
        footage={required(copy.clips[clip])}
        names={names}
        vote={votes[clip] ?? null}
        onVote={(vote) => onChange({ ...draft, votes: votes.with(clip, vote) })}
        onTurn={(by) => turnTo(place + by)}
      />
    );
  };
  return (
    <div className="pane ballot-form">
      <header className="pane-header">
        <h1 className="ellipsis">{copy.title}</h1>
        <nav aria-label="Clips">
          {showings.map(({ clip }, place) => (
            <button
              key={clip}
              type="button"
              aria-label={`Clip ${place + 1}, ${votes[clip] ? 'answered' : 'not answered'}`}
              aria-current={place === page ? 'step' : undefined}
              data-answered={votes[clip] !== null}
              onClick={() => turnTo(place)}
            />
          ))}
        </nav>
        <span className="soft figure" role="status">
          {typeof page === 'number'
            ? `Clip ${page + 1} of ${showings.length}`
            : counted(showings.length, 'clip')}
        </span>
        {children}
      </header>
      {page === 'welcome' && <Welcome {...props} turnTo={turnTo} />}
      {typeof page === 'number' && question(page)}
      {page === 'end' && <End {...props} turnTo={turnTo} />}
    </div>
  );
}

type PageProps = BallotFormProps & { readonly turnTo: (place: number) => void };

function Welcome({ copy: { clips }, draft, onChange, turnTo }: PageProps): ReactNode {
  const frames = clips.reduce((all, clip) => all + clip.frames.length, 0);
  const minutes = Math.ceil((frames * TURN_MS) / 60_000);
  return (
    <form
      className="sheet"
      onSubmit={(event) => {
        event.preventDefault();
        turnTo(0);
      }}
    >
      <section>
        <h2>Who is human?</h2>
        <p>
          You will watch {counted(clips.length, 'clip')} of a deathmatch, seen from above, in about{' '}
          {counted(minutes, 'minute')}. Each has two named players, and each of them may be a person
          or a program. Say which you take for human: one, both or neither.
        </p>
        <p className="soft">
          Names are drawn at random for each clip. The bars by a player are its life and shield,
          lines are shots, and anyone in grey is a bystander. You can watch a clip again, and go
          back to change an answer.
        </p>
      </section>
      <label className="field">
        <span className="field-label">Your name, if you wish to give it</span>
        <input
          className="input"
          autoFocus
          maxLength={LONGEST_JUDGE}
          value={draft.judge}
          onChange={({ target }) => onChange({ ...draft, judge: target.value })}
        />
      </label>
      <div className="row">
        <button type="submit" className="button primary">
          Begin
        </button>
      </div>
    </form>
  );
}

function End({ copy, draft, casting, turnTo }: PageProps): ReactNode {
  const open = shownClipsOf(draft).flatMap(({ clip }, place) => (draft.votes[clip] ? [] : place));
  const [firstOpen] = open;
  const finish = (): void => {
    const ballot = ballotOf(copy, draft);
    if (ballot) casting.cast(ballot);
    else turnTo(required(firstOpen));
  };
  return (
    <div className="sheet">
      <section aria-live="polite">
        <h2>
          {firstOpen === undefined
            ? 'Every clip has your answer'
            : `${counted(open.length, 'clip')} still to answer`}
        </h2>
        <p>{firstOpen === undefined ? casting.advice : 'Only a complete ballot counts.'}</p>
      </section>
      <div className="row">
        <button type="button" className="button" onClick={() => turnTo(copy.clips.length - 1)}>
          Back
        </button>
        <button type="button" className="button primary" autoFocus onClick={finish}>
          {firstOpen === undefined ? casting.label : `Go to clip ${firstOpen + 1}`}
        </button>
      </div>
    </div>
  );
}

interface QuestionProps {
  readonly footage: Footage;
  readonly names: ShownClip['names'];
  readonly vote: Answer | null;
  readonly onVote: (vote: Answer) => void;
  readonly onTurn: (by: 1 | -1) => void;
}

/** One clip, and the judge's answer to it. */
function Question({ footage, names, vote, onVote, onTurn }: QuestionProps): ReactNode {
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
