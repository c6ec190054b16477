import { type ReactNode, useEffect, useMemo, useState } from 'react';

import { sum } from '#core/analysis/moments';
import { contenderLetter } from '#core/analysis/paired';
import { hasWins, lostEpisodes, type Regression, regressionsIn } from '#core/analysis/regressions';
import { messageOf, required } from '#core/errors';
import { patternText } from '#core/testing/patterns';
import type { Act } from '#core/tracing/acts';
import { counted, grouped } from '#core/wording';

import { windowRecorder } from '../../state/testing/host';
import { FaultBanner } from '../../ui/notices';
import { Letter } from './Letter';
import type { ViewProps } from './Results';
import type { Scored } from './scoring';
import { replayEpisode } from './view';

const FIRST_SHOWN = 6;

/** For each tree after the first, the episodes in which it does worse, by the nodes at which the two first part. */
export function Lost({ scored, watched }: ViewProps & { readonly watched: number }): ReactNode {
  const [baseline, ...others] = scored;
  return (
    <div className="scroll grow lost">
      {baseline &&
        others.map((other) => (
          <Losses key={other.contender.id} before={baseline} after={other} watched={watched} />
        ))}
    </div>
  );
}

interface LossesProps {
  readonly before: Scored;
  readonly after: Scored;
  readonly watched: number;
}

function Losses({ before, after, watched }: LossesProps): ReactNode {
  const [old, now] = [before.result, after.result];
  const { scenario } = old;
  const lost = useMemo(
    () => lostEpisodes(scenario, old.episodes, now.episodes),
    [scenario, old, now],
  );
  const gained = useMemo(
    () => lostEpisodes(scenario, now.episodes, old.episodes).length,
    [scenario, old, now],
  );
  const [found, setFound] = useState<{ groups?: readonly Regression[]; error?: string }>({});
  useEffect(() => {
    const running = new AbortController();
    const pair = { scenario, before: old.program, after: now.program };
    const seeds = old.episodes.map(({ seed }) => seed);
    const show = (result: typeof found): unknown => running.signal.aborted || setFound(result);
    regressionsIn(windowRecorder(running.signal), pair, seeds, lost).then(
      (groups) => show({ groups }),
      (error: unknown) => show({ error: messageOf(error) }),
    );
    return () => {
      running.abort();
      setFound({});
    };
  }, [scenario, old, now, lost]);

  const { groups, error } = found;
  const traced = sum(groups?.map(({ partings }) => partings.length) ?? []);
  return (
    <section
      aria-label={`From ${contenderLetter(before.place)} to ${contenderLetter(after.place)}`}
    >
      <p className="soft">
        From <Letter place={before.place} /> to <Letter place={after.place} />,{' '}
        {counted(lost.length, 'episode')}{' '}
        {hasWins(scenario) ? 'went from won to lost' : 'got worse'}, and {grouped(gained)} the other
        way.
        {groups && traced < lost.length && ` These are the first ${grouped(traced)}.`}
      </p>
      <FaultBanner message={error} />
      {!groups && !error && <progress aria-label="Finding where they part" />}
      {groups?.map((group) => (
        <Group
          key={required(group.partings[0]).episode}
          group={group}
          places={[before.place, after.place]}
          watched={watched}
        />
      ))}
    </section>
  );
}

interface GroupProps {
  readonly group: Regression;
  readonly places: readonly [number, number];
  readonly watched: number;
}

function Group({ group: { before, after, partings }, places, watched }: GroupProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? partings : partings.slice(0, FIRST_SHOWN);
  const side = (place: number, act: Act | undefined): ReactNode => (
    <div className="lost-side">
      <Letter place={place} />
      <span className="code">{act ? patternText(act) : 'nothing'}</span>
    </div>
  );
  return (
    <div className="lost-group" role="group" aria-label={counted(partings.length, 'episode')}>
      <h3>{grouped(partings.length)} first part at</h3>
      {side(places[0], before)}
      {side(places[1], after)}
      <div className="lost-episodes">
        {shown.map(({ episode, turn }) => (
          <button
            key={episode}
            type="button"
            title={`Episode ${episode + 1}, turn ${turn}`}
            aria-pressed={episode === watched}
            onClick={() => replayEpisode(episode, turn)}
          >
            #{episode + 1}
          </button>
        ))}
        {shown.length < partings.length && (
          <button type="button" onClick={() => setWhole(true)}>
            {grouped(partings.length - shown.length)} more
          </button>
        )}
      </div>
    </div>
  );
}
