import { Play, Swords, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import { type PairingResult, rankingsOf, whyNoRoundRobin } from '#core/analysis/round-robin';
import { required } from '#core/errors';
import { baseName, counted } from '#core/wording';
import type { Scenario, World } from '#core/worlds/world';

import { LayerMenu, MapView, ReplayLegend } from '../../../panes/replay/MapView';
import { Player, Transport, usePlayback } from '../../../panes/replay/Player';
import { TeamStatus } from '../../../panes/replay/Screen';
import { AwaitedReplay, RecordingSpinner } from '../../../panes/replay/waiting';
import type { ReplayView } from '../../../panes/world/view';
import { exampleTreesOf } from '../../../state/documents/examples';
import { useChoice, usePreferences } from '../../../state/preferences';
import { useScenarios } from '../../../state/scenarios';
import { builtInWorlds, usualWorld, worldOrUsual } from '../../../state/worlds';
import { Button } from '../../../ui/Button';
import { InlineCount } from '../../../ui/Field';
import { Empty, FaultBanner } from '../../../ui/notices';
import { Split } from '../../../ui/Split';
import { useReplays } from '../../../worlds/registry';
import { AddButton, CompareBar } from '../CompareBar';
import { type Contender, ENTRANTS } from '../contenders';
import { CrossTable, Leader, Standings } from './tables';
import {
  cancelTournament,
  type Entrant,
  type Match,
  type Tournament,
  useTournament,
  whyOut,
} from './tournament';
import './round-robin.css';

const useEntrants = ENTRANTS.store;

/** Those in `opponents` are parts of a scenario, and do not play to win. */
function exampleBotsOf(world: World): ReturnType<typeof exampleTreesOf> {
  return exampleTreesOf(world).filter(({ file }) => !file.includes('/opponents/'));
}

function enterExamples(world: World): void {
  for (const { file, text } of exampleBotsOf(world))
    ENTRANTS.add({ name: baseName(file), text, example: file }, 'Example');
}

export function RoundRobin(): ReactNode {
  const contenders = useEntrants();
  const hosts = builtInWorlds().filter((each) => !whyNoRoundRobin(each));
  const world =
    contenders.map(({ parsed }) => worldOrUsual(parsed)).find((each) => hosts.includes(each)) ??
    hosts[0] ??
    usualWorld();
  const { scenario } = useScenarios(world).chosen;
  const seed = usePreferences((preferences) => preferences.seed);
  const tournament = useTournament(contenders, scenario, useChoice(world, 'episodes'), seed);
  const { entrants, matches, running, error } = tournament;
  const played = matches.filter(({ result }) => result).length;
  return (
    <div className="pane compare">
      <CompareBar list={ENTRANTS} world={world}>
        {played < matches.length &&
          (running ? (
            <>
              <progress aria-label="Pairings played" value={played / matches.length} />
              <Button icon={X} label="Cancel" onClick={cancelTournament} />
            </>
          ) : (
            <Button icon={Play} label="Play the episodes" onClick={tournament.play} />
          ))}
        {entrants.length > 1 && <AddButton list={ENTRANTS} />}
      </CompareBar>
      <FaultBanner message={error} />
      {contenders.map((contender) => (
        <Excluded
          key={contender.id}
          contender={contender}
          reason={
            whyOut(contender, scenario) ?? (entrants.length < 2 ? 'It needs a rival.' : undefined)
          }
        />
      ))}
      {entrants.length > 1 ? (
        <Tables tournament={tournament} scenario={scenario} />
      ) : (
        <Empty
          icon={Swords}
          title={contenders.length === 0 ? 'No round robin yet' : 'Add a rival'}
          advice={
            'Each tree plays against each other on the same seeds, in place of the scenario’s opponents. ' +
            `It takes trees for ${hosts.map(({ title }) => title).join(' or ')}.`
          }
        >
          <Button
            look="primary"
            icon={Swords}
            label={`Enter the ${counted(exampleBotsOf(world).length, 'example')}`}
            action={() => enterExamples(world)}
          />
          <AddButton list={ENTRANTS} />
        </Empty>
      )}
    </div>
  );
}

function Excluded({
  contender,
  reason,
}: {
  readonly contender: Contender;
  readonly reason: string | undefined;
}): ReactNode {
  return (
    reason && (
      <div className="banner" role="status">
        <p className="grow ellipsis">
          <strong>{contender.file.name}</strong> is not playing. {reason}
        </p>
        <Button label="Open in Design" onClick={() => ENTRANTS.openInDesign(contender)} />
        <Button label="Remove" onClick={() => ENTRANTS.remove(contender.id)} />
      </div>
    )
  );
}

function Tables({
  tournament,
  scenario,
}: {
  readonly tournament: Tournament;
  readonly scenario: Scenario;
}): ReactNode {
  const { entrants, matches } = tournament;
  // A ranking on some of the pairings would mislead, so there is none until all are played.
  const placings = useMemo(() => {
    if (matches.some(({ result }) => !result)) return undefined;
    const resultsOf = (place: number): PairingResult[] =>
      matches.flatMap(({ entrant, result }) => (entrant === place && result) || []);
    return rankingsOf(
      scenario,
      entrants.map((_, place) => resultsOf(place)),
    );
  }, [entrants, matches, scenario]);
  const order = placings?.map(({ entrant }) => entrant) ?? [...entrants.keys()];
  const seed = usePreferences((preferences) => preferences.seed);
  const leader = placings?.[0] && entrants[placings[0].entrant];
  const [chosen, setChosen] = useState<readonly (string | undefined)[]>([]);
  const idOf = (place: number): string | undefined => entrants[place]?.contender.id;
  const watched = matches.find(
    ({ entrant, rival }) => idOf(entrant) === chosen[0] && idOf(rival) === chosen[1],
  );
  const tables = (
    <div className="pane scroll tournament figure">
      <Standings scenario={scenario} entrants={entrants} order={order} placings={placings} />
      {leader && (
        <Leader
          scenario={scenario}
          leader={leader}
          matches={matches.filter(({ entrant }) => entrant === order[0])}
          seed={seed}
        />
      )}
      <CrossTable
        scenario={scenario}
        tournament={tournament}
        order={order}
        watched={watched}
        onWatch={({ entrant, rival }) => setChosen([idOf(entrant), idOf(rival)])}
      />
    </div>
  );
  const match = watched ? (
    <MatchReplay key={chosen.join(' ')} match={watched} entrants={entrants} />
  ) : (
    <div className="pane">
      <Empty title="Watch a pairing" advice="Choose a cell of the table to replay its matches." />
    </div>
  );
  return (
    <div className="grow">
      <Split
        id="round-robin"
        panes={[
          { id: 'tables', least: 520, content: tables },
          { id: 'bout', size: '36%', least: 380, content: match },
        ]}
      />
    </div>
  );
}

interface MatchReplayProps {
  readonly match: Match;
  readonly entrants: readonly Entrant[];
}

/** Replays any episode of one pairing. */
function MatchReplay({
  match: { scenario, entrant, rival },
  entrants,
}: MatchReplayProps): ReactNode {
  const { name, program } = required(entrants[entrant]);
  const episodes = useChoice(scenario.world, 'episodes');
  const [wanted, setWanted] = useState(1);
  const episode = Math.min(wanted, episodes);
  const seed = episodeSeed(
    usePreferences((preferences) => preferences.seed),
    episode - 1,
  );
  const { replays, refusal, isPending } = useReplays(
    useMemo(() => [{ scenario, program, seed }], [scenario, program, seed]),
  );
  const replay = replays?.[0]?.replay;
  return (
    <section className="pane player" aria-label="Replay">
      <header className="pane-header">
        <h2 className="grow ellipsis">
          {name} <span className="faint">against</span> {entrants[rival]?.name}
        </h2>
        <InlineCount
          label="Episode"
          value={episode}
          least={1}
          greatest={episodes}
          width={48}
          onChange={setWanted}
        />
        {isPending && <RecordingSpinner />}
        {replay && <LayerMenu replay={replay} />}
      </header>
      {replay ? (
        <MatchScreen replay={replay} />
      ) : isPending ? (
        <AwaitedReplay />
      ) : (
        <Empty title="They cannot play" advice={refusal} />
      )}
    </section>
  );
}

function MatchScreen({ replay }: { readonly replay: ReplayView }): ReactNode {
  const playback = usePlayback(replay, replay.lastTurn);
  const frame = useMemo(() => replay.frameAt(playback.turn), [replay, playback.turn]);
  return (
    <Player className="column grow match-replay" aria-label="Match" playback={playback}>
      <MapView replay={replay} frame={frame} />
      <ReplayLegend replay={replay} />
      <TeamStatus frame={frame} />
      <Transport playback={playback} markers={replay.markers} />
    </Player>
  );
}
