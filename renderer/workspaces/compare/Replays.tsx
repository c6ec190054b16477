import { Bug, CircleAlert, Split as Fork } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { firstDifference } from '#core/analysis/divergence';
import { contenderLetter, episodesByGap, type Gap } from '#core/analysis/paired';
import { hasWins } from '#core/analysis/regressions';
import { required } from '#core/errors';
import { measureLabel } from '#core/worlds/world';

import { ReplayLegend } from '../../panes/replay/MapView';
import { Player, Transport, usePlayback } from '../../panes/replay/Player';
import { Screen } from '../../panes/replay/Screen';
import { StageOptions } from '../../panes/replay/Stage';
import { AwaitedReplay, RecordingSpinner } from '../../panes/replay/waiting';
import { outcomeStyle } from '../../panes/results/ScoreView';
import type { FrameView, Marker, ReplayView } from '../../panes/world/view';
import { useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Field';
import { fitnessText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { attempt } from '../../ui/toasts';
import { VirtualList } from '../../ui/VirtualList';
import { useReplays } from '../../worlds/registry';
import { played } from '../../state/played';
import { branchText } from './branch';
import { Letter, Named } from './Letter';
import { Lost } from './Lost';
import type { ViewProps } from './Results';
import { episodeOf, type Scored } from './scoring';
import { debugEpisode, replayEpisode, useView } from './view';

export function Replays({ scored, scenario }: ViewProps): ReactNode {
  const gaps = useMemo(() => episodesByGap(scored.map(({ result }) => result.scores)), [scored]);
  const chosen = useView((view) => view.episode);
  const onlyLost = useView((view) => view.onlyLost);
  const episode = chosen !== undefined && chosen < gaps.length ? chosen : required(gaps[0]).episode;
  return (
    <Split
      id={`compare-replays-${scored.length}`}
      panes={[
        {
          id: 'gaps',
          size: 112 + 66 * scored.length,
          least: 100 + 58 * scored.length,
          content: (
            <section className="pane gaps figure">
              <header className="pane-header">
                <Select
                  aria-label="Episodes to list"
                  value={onlyLost ? 'lost' : 'gaps'}
                  options={[
                    ['gaps', 'Where they differ most'],
                    ['lost', hasWins(scenario) ? 'From won to lost' : 'Got worse'],
                  ]}
                  onChange={(list) => useView.setState({ onlyLost: list === 'lost' })}
                />
              </header>
              {onlyLost ? (
                <Lost scored={scored} scenario={scenario} watched={episode} />
              ) : (
                <Gaps scored={scored} scenario={scenario} gaps={gaps} watched={episode} />
              )}
            </section>
          ),
        },
        {
          id: 'screens',
          least: 560,
          content: <Episode key={scenario.world.name} scored={scored} episode={episode} />,
        },
      ]}
    />
  );
}

interface GapsProps extends ViewProps {
  readonly gaps: readonly Gap[];
  readonly watched: number;
}

function Gaps({ scored, scenario: { world }, gaps, watched }: GapsProps): ReactNode {
  const labelOf = (key: string): string => measureLabel(world, key);
  const row = (place: number): ReactNode => {
    const { episode, gap } = required(gaps[place]);
    return (
      <>
        <span className="faint">{episode + 1}</span>
        {scored.map(({ contender, result, stale }) => {
          const { fitness, outcomes } = required(result.episodes[episode]);
          return (
            <span
              key={contender.id}
              className="row gap-score"
              data-stale={stale}
              title={outcomes.map(labelOf).join(', ')}
            >
              <span className="outcome-bar">
                {outcomes.map((key, agent) => (
                  // oxlint-disable-next-line react/no-array-index-key -- a member is known by its place
                  <span key={agent} style={outcomeStyle(world, key)} />
                ))}
              </span>
              {fitnessText(fitness)}
            </span>
          );
        })}
        <span className="right soft">{fitnessText(gap, gaps[0]?.gap)}</span>
      </>
    );
  };
  return (
    <>
      <div className="list-head gap-row">
        <span>#</span>
        {scored.map(({ contender, place }) => (
          <span key={contender.id} className="right">
            <Letter place={place} />
          </span>
        ))}
        <span className="right">Gap</span>
      </div>
      <VirtualList
        label="Episodes, the widest gap first"
        count={gaps.length}
        rowHeight={23}
        rowClass="gap-row"
        selected={gaps.findIndex(({ episode }) => episode === watched)}
        onSelect={(place) => replayEpisode(required(gaps[place]).episode)}
        renderRow={row}
      />
    </>
  );
}

/** A contender, and its replay of the episode. */
interface ContenderReplay {
  readonly standing: Scored;
  readonly replay: ReplayView;
}

/** What decided each team's episode, in its colour, and where the teams part. */
function markersOf(replays: readonly ContenderReplay[], parting: number | undefined): Marker[] {
  const markers = replays.flatMap(({ standing: { place }, replay }) => {
    const letter = contenderLetter(place);
    const decisive = replay.markers.filter(({ major }) => major);
    return decisive.map(({ turn, label, symbol }, index) => {
      // A letter on every mark would crowd them into each other.
      const isLast = index === decisive.length - 1;
      return {
        turn,
        label: `${letter}: ${label}`,
        symbol: isLast ? `${letter}${symbol}` : symbol,
        colour: `contender-${letter.toLowerCase()}`,
        major: isLast,
      };
    });
  });
  if (parting === undefined) return markers;
  return [
    {
      turn: parting,
      label: 'They first act differently',
      symbol: '≠',
      colour: 'text',
      major: true,
    },
    ...markers,
  ];
}

/** The first member of the teams that does not act alike on the turn on which they part. */
function memberThatParts(replays: readonly ContenderReplay[], parting: number | undefined): number {
  if (parting === undefined || replays.every(({ replay }) => replay.frameAt(0).agents.length === 1))
    return 0;
  const teams = replays.map(({ replay }) =>
    replay
      .frameAt(parting)
      .agents.map(
        ({ acts, plan, step, overridden }) => acts ?? String(overridden ? plan : plan[step]),
      ),
  );
  const differs = (acts: string, member: number): boolean =>
    teams.some((team) => team[member] !== acts);
  return Math.max(0, required(teams[0]).findIndex(differs));
}

let latestKey: { episode: number; turn?: number } = { episode: -1 };

/** The same object until another episode is shown, so that coming back finds the turn that was left. */
function playbackKey(episode: number, turn: number | undefined): object {
  if (latestKey.episode !== episode || latestKey.turn !== turn) latestKey = { episode, turn };
  return latestKey;
}

interface EpisodeProps {
  readonly scored: readonly Scored[];
  readonly episode: number;
}

function Episode({ scored, episode }: EpisodeProps): ReactNode {
  const { standing: readiness, reason } = useWorldState(
    required(scored[0]).result.scenario.world.name,
  );
  const wanted = useMemo(() => {
    if (readiness === 'opening') return 'awaited';
    if (readiness !== 'ready') return [];
    return scored.map((standing) => ({
      ...episodeOf(standing.result, episode),
      standing,
      episode,
    }));
  }, [readiness, scored, episode]);
  const { replays = [], refusal, isPending } = useReplays(wanted);
  if (replays[0])
    return <SideBySide replays={replays} episode={replays[0].episode} isPending={isPending} />;
  return (
    <div className="pane">
      {isPending ? (
        <AwaitedReplay />
      ) : (
        <Empty
          icon={CircleAlert}
          title="This episode cannot be replayed"
          advice={refusal ?? reason}
        />
      )}
    </div>
  );
}

interface SideBySideProps {
  readonly replays: readonly ContenderReplay[];
  readonly episode: number;
  /** Others are being recorded to take their place. */
  readonly isPending: boolean;
}

/** One episode as each contender played it, on one timeline. */
function SideBySide({ replays, episode, isPending }: SideBySideProps): ReactNode {
  const parting = useMemo(() => firstDifference(replays.map(({ replay }) => replay)), [replays]);
  const member = useMemo(() => memberThatParts(replays, parting), [replays, parting]);
  const markers = useMemo(() => markersOf(replays, parting), [replays, parting]);
  const pausedAt = useView((view) => (view.episode === episode ? view.turn : undefined));
  const playback = usePlayback(
    playbackKey(episode, pausedAt),
    Math.max(...replays.map(({ replay }) => replay.lastTurn)),
    { pausedAt },
  );
  const { replay } = required(replays[0]);

  return (
    <Player
      className="pane side-by-side"
      aria-label="Side by side"
      playback={playback}
      showing={episode}
      busy="[role=listbox], [role=tab], input"
    >
      <header className="pane-header">
        <h2>Episode {episode + 1}</h2>
        <Button
          icon={Fork}
          label="First difference"
          hint="Go to the first turn on which they act differently"
          blocked={parting === undefined ? 'They act alike on every turn.' : undefined}
          onClick={() => playback.seek(parting ?? 0)}
        />
        <span className="grow faint ellipsis figure">
          {parting === undefined ? 'They act alike on every turn' : `They part on turn ${parting}`}
        </span>
        {isPending && <RecordingSpinner />}
        <StageOptions replay={replay} />
      </header>
      <div className="grow screens">
        {replays.map((each) => (
          <ContenderScreen
            key={each.standing.contender.id}
            {...each}
            episode={episode}
            member={member}
            seek={playback.seek}
            turn={Math.min(playback.turn, each.replay.lastTurn)}
          />
        ))}
      </div>
      <ReplayLegend replay={replay} />
      <Transport playback={playback} markers={markers} />
    </Player>
  );
}

interface ScreenProps extends ContenderReplay {
  readonly episode: number;
  readonly turn: number;
  readonly seek: (turn: number) => void;
  /** Whose branch is named and whose plots are shown, unless another is chosen. */
  readonly member: number;
}

function ContenderScreen({
  standing,
  replay,
  episode,
  turn,
  seek,
  member,
}: ScreenProps): ReactNode {
  const { contender, result, stale, fault } = standing;
  const caption = ({ agents }: FrameView, chosen = member): ReactNode => {
    const agent = agents[chosen];
    const branch = agent && branchText(played(contender.parsed), agent);
    const text = branch && agents.length > 1 ? `${agent.name}: ${branch}` : branch;
    return (
      <p
        className="acting-branch soft ellipsis"
        role="note"
        aria-label="Branch that acted"
        title={text}
      >
        {text}
      </p>
    );
  };
  return (
    <Screen
      label={contender.file.name}
      replay={replay}
      turn={turn}
      seek={seek}
      member={member}
      isStale={stale}
      caption={caption}
    >
      <Named standing={standing} />
      <span className="grow faint figure">{fitnessText(result.scores[episode])}</span>
      <Button
        look="icon"
        icon={Bug}
        label="Debug this turn in Design"
        blocked={fault ?? (stale ? 'Its episodes must be played first.' : undefined)}
        onClick={() => attempt(() => debugEpisode(contender, episode, turn))}
      />
    </Screen>
  );
}
