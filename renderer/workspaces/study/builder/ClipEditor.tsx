import { type CSSProperties, type ReactNode, useDeferredValue, useMemo } from 'react';

import { required } from '#core/errors';
import { type Clip, clockOf, type Recording } from '#core/study/clips';
import { hasSameSeats } from '#core/study/suggest';
import { counted } from '#core/wording';
import { footageOf } from '#core/worlds/arena/replay/footage';

import { Field } from '../../../ui/Field';
import { Tip } from '../../../ui/Tip';
import { ClipPlayer } from '../../../worlds/arena/ClipPlayer';
import { SecondsInput } from './Clips';
import { changeClip, recordingOf, TURNS_A_SECOND, useDraft } from './draft';

interface CutProps {
  readonly recording: Recording;
  readonly clip: Clip;
}

/** Plays one of the draft's clips, and moves its cut along the match. */
export function ClipEditor({ index }: { readonly index: number }): ReactNode {
  const { matches, clips } = useDraft();
  const clip = required(clips[index]);
  const match = required(matches[clip.match]);
  const cut = useMemo(() => ({ recording: recordingOf(match), clip }), [match, clip]);
  const { players } = cut.recording;
  const pairs = players.flatMap((_, b) => players.slice(0, b).map((__, a) => [a, b] as const));
  const change = (to: Partial<Clip>): void => changeClip(index, to);
  return (
    <section className="clip-editor" aria-label="Clip">
      <h3 className="ellipsis">{match.label}</h3>
      {/* Taking the footage winds the match back, which must not hold up the slider. */}
      <Preview {...useDeferredValue(cut)} />
      <Timeline {...cut} onMove={(from) => change({ from })} />
      <div className="row">
        <Field label="Seconds" inline>
          <SecondsInput
            value={Math.round(clip.turns / TURNS_A_SECOND)}
            onChange={(seconds) => change({ turns: seconds * TURNS_A_SECOND })}
          />
        </Field>
        {pairs.length > 1 && (
          <Field label="Players" inline>
            <select
              className="input"
              value={pairs.findIndex((seats) => hasSameSeats({ seats }, clip))}
              onChange={({ target }) => change({ seats: required(pairs[Number(target.value)]) })}
            >
              {pairs.map(([a, b], place) => (
                <option key={place} value={place}>
                  {players[a]} and {players[b]}
                </option>
              ))}
            </select>
          </Field>
        )}
      </div>
    </section>
  );
}

function Preview({ recording, clip }: CutProps): ReactNode {
  const footage = useMemo(() => footageOf(recording.replay, clip), [recording, clip]);
  const { players } = recording.pairingOf(clip);
  return <ClipPlayer key={JSON.stringify(clip)} footage={footage} names={players} />;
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
