import { Sparkles, Video, X } from 'lucide-react';
import { type CSSProperties, type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { type Clip, clockOf, type ReplayedMatch, type StudyMatch } from '#core/study/clips';
import { STUDY_LIMITS } from '#core/study/study';
import { hasSameSeats } from '#core/study/suggest';
import { counted } from '#core/wording';

import { useJob } from '../../../state/jobs/run';
import { Button, IconButton } from '../../../ui/Button';
import { CountInput, Field, InlineCount, Select } from '../../../ui/Field';
import { FaultBanner, Working } from '../../../ui/notices';
import { Tip } from '../../../ui/Tip';
import { attempt } from '../../../ui/toasts';
import { ClipPlayer } from '../../../worlds/arena/ClipPlayer';
import { changeClip, recordingOf, removeClip, suggest, TURNS_A_SECOND, useDraft } from './draft';

function SecondsInput(props: {
  readonly value: number;
  readonly onChange: (seconds: number) => void;
}): ReactNode {
  const greatest = STUDY_LIMITS.clipTurns / TURNS_A_SECOND;
  return <CountInput {...props} least={1} greatest={greatest} width={48} />;
}

const reveal = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

export function Clips(): ReactNode {
  const { matches, clips, seconds, selected } = useDraft();
  const everyone = new Set(matches.flatMap((match) => recordingOf(match).players));
  const [typedCount, setCount] = useState<number>();
  // Enough for each player to be in four clips, and followed in two.
  const count = typedCount ?? Math.min(STUDY_LIMITS.clips, 2 * everyone.size);
  return (
    <section>
      <h3>Clips</h3>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => suggest(count));
        }}
      >
        <InlineCount
          label="How many"
          value={count}
          least={1}
          greatest={STUDY_LIMITS.clips}
          width={48}
          onChange={setCount}
        />
        <Field label="Seconds each" inline>
          <SecondsInput value={seconds} onChange={(to) => useDraft.setState({ seconds: to })} />
        </Field>
        <Button
          type="submit"
          icon={Sparkles}
          label="Suggest clips"
          hint="Adds moments when two players meet, so that everyone appears equally often"
        />
      </form>
      {clips.length > 0 && (
        <ul className="draft-list" aria-label="Clips">
          {clips.map((clip, index) => {
            const [followed, other] = recordingOf(required(matches[clip.match])).pairingOf(
              clip,
            ).players;
            return (
              <li
                key={index}
                ref={index === selected ? reveal : undefined}
                aria-current={index === selected}
              >
                <button
                  type="button"
                  className="row grow"
                  onClick={() => useDraft.setState({ selected: index })}
                >
                  <Video className="faint" aria-label="The camera follows" />
                  <span className="grow ellipsis">
                    {followed} <span className="faint">and</span> {other}
                  </span>
                  <span className="faint figure">
                    {clockOf(clip.from)} to {clockOf(clip.from + clip.turns)}
                  </span>
                </button>
                <IconButton icon={X} label="Remove the clip" onClick={() => removeClip(index)} />
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}

interface CutProps {
  readonly recording: ReplayedMatch;
  readonly clip: Clip;
}

/** Plays one of the draft's clips, and moves its cut along the match. */
export function ClipEditor({ index }: { readonly index: number }): ReactNode {
  const { matches, clips } = useDraft();
  const clip = required(clips[index]);
  const match = required(matches[clip.match]);
  const cut = { recording: recordingOf(match), clip };
  const { players } = cut.recording;
  const pairs = players.flatMap((_, b) => players.slice(0, b).map((__, a) => [a, b] as const));
  const change = (to: Partial<Clip>): void => changeClip(index, to);
  return (
    <section className="clip-editor" aria-label="Clip">
      <h3 className="ellipsis">{match.label}</h3>
      <Preview match={match} clip={clip} />
      <Timeline {...cut} onMove={(from) => change({ from })} />
      <div className="row">
        <Field label="Seconds" inline>
          <SecondsInput
            value={Math.round(clip.turns / TURNS_A_SECOND)}
            onChange={(seconds) => change({ turns: seconds * TURNS_A_SECOND })}
          />
        </Field>
        {pairs.length > 1 && (
          <Select
            label="Players"
            inline
            options={pairs.map(([a, b], place) => [place, `${players[a]} and ${players[b]}`])}
            value={pairs.findIndex((seats) => hasSameSeats({ seats }, clip))}
            onChange={(place) => change({ seats: required(pairs[place]) })}
          />
        )}
      </div>
    </section>
  );
}

function Preview(wanted: { readonly match: StudyMatch; readonly clip: Clip }): ReactNode {
  const [request, setRequest] = useState(wanted);
  const { result, earlier, error } = useJob('footage', request);
  // While the cut is dragged, each job is let finish, since its worker has the match at hand.
  const isIdle = result !== undefined || error !== undefined;
  if (isIdle && (request.match !== wanted.match || request.clip !== wanted.clip))
    setRequest(wanted);
  const shown = result ?? earlier;
  if (error !== undefined) return <FaultBanner message={error} />;
  if (!shown) return <Working title="Cutting the clip…" />;
  return (
    <ClipPlayer key={JSON.stringify(shown.clip)} footage={shown.footage} names={shown.names} />
  );
}

function Timeline(props: CutProps & { readonly onMove: (from: number) => void }): ReactNode {
  const { recording, clip, onMove } = props;
  const length = recording.replay.lastTurn + 1;
  const span = ({ from, turns }: Pick<Clip, 'from' | 'turns'>): Record<string, string> => ({
    left: `${(100 * from) / length}%`,
    width: `${(100 * turns) / length}%`,
  });
  const meetings = recording
    .meetings(clip.turns)
    .filter((meeting) => hasSameSeats(meeting, clip))
    .toSorted((a, b) => a.from - b.from);
  return (
    <div className="field">
      <span className="field-label">
        From {clockOf(clip.from)} of {clockOf(length)}.{' '}
        {meetings.length > 0 ? 'The marks are where the two meet.' : 'These two never meet.'}
      </span>
      <div className="meetings">
        {meetings.map((meeting) => {
          const { from, together, hits } = meeting;
          const seconds = Math.round(together / TURNS_A_SECOND);
          const label = `From ${clockOf(from)}: ${seconds} s together, ${counted(hits, 'hit')}`;
          return (
            <Tip key={from} text={label}>
              <button
                type="button"
                aria-label={label}
                aria-pressed={from === clip.from}
                style={span(meeting)}
                onClick={() => onMove(from)}
              />
            </Tip>
          );
        })}
      </div>
      <input
        className="cut"
        type="range"
        aria-label="Start of the clip"
        aria-valuetext={clockOf(clip.from)}
        max={length - clip.turns}
        value={clip.from}
        // The thumb is as long as the clip is within the match.
        style={{ '--thumb': (100 * clip.turns) / length } as CSSProperties}
        onChange={({ target }) => onMove(target.valueAsNumber)}
      />
    </div>
  );
}
