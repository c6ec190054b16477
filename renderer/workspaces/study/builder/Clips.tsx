import { Sparkles, Video, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { clockOf } from '#core/study/clips';
import { STUDY_LIMITS } from '#core/study/study';

import { Button } from '../../../ui/Button';
import { CountInput, Field } from '../../../ui/Field';
import { attempt } from '../../../ui/toasts';
import { recordingOf, removeClip, suggest, TURNS_A_SECOND, useDraft } from './draft';

export function SecondsInput(props: {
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
        <Field label="How many" inline>
          <CountInput
            value={count}
            least={1}
            greatest={STUDY_LIMITS.clips}
            width={48}
            onChange={setCount}
          />
        </Field>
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
                <Button
                  look="icon"
                  icon={X}
                  label="Remove the clip"
                  onClick={() => removeClip(index)}
                />
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}
