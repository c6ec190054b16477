import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows, Split as Fork, Trash2, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { firstDifference } from '#core/analysis/divergence';
import type { Program } from '#core/language/program/program';
import { type Game, inPlaceOfPerson, settingOf } from '#core/play/game';
import { counted } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { service } from '../../connection/service';
import { pickPlayers } from '../../panes/pickers/TreePicker';
import { LayerMenu, ReplayLegend } from '../../panes/replay/MapView';
import { Player, Transport, usePlayback } from '../../panes/replay/Player';
import { Screen } from '../../panes/replay/Screen';
import type { ReplayView } from '../../panes/world/view';
import { type GameListing, refreshGames } from '../../state/games';
import { Button, IconButton } from '../../ui/Button';
import { confirmLoss } from '../../ui/dialogs';
import { Direction, fitnessText } from '../../ui/figures';
import { Failure } from '../../ui/notices';
import { attempt } from '../../ui/toasts';
import { fetchReplay } from '../../worlds/registry';
import { IMPRESSION_LABELS, Outcome, SeatMark, titleOf, unnamed } from './games';

async function recordedGameOf({ id, company, endedEarly }: GameListing): Promise<RecordedGame> {
  const { game } = await service.games.get({ id });
  const { scenario, allies } = settingOf(game);
  // They are numbered as on the map.
  const allyNames = allies.trees.map((_, index) => `${index + 2}. ${company[index]}`);
  const teamNames = [game.person.name, ...allyNames];
  const { seed, person } = game;
  const replay = await fetchReplay({
    scenario,
    program: allies,
    seed,
    person,
    teamNames,
    endedEarly,
  });
  return { game, scenario, allies, allyNames, replay, endedEarly };
}

async function deleteGame({ id }: GameListing): Promise<void> {
  const detail = 'Its replay and any impressions go with it. Studies keep their clips of it.';
  if (!(await confirmLoss(`Delete game ${id}?`, detail, 'Delete'))) return;
  await service.games.delete({ id });
  await refreshGames();
}

export function GameView({ listing }: { readonly listing: GameListing }): ReactNode {
  const { id, playedAt, turns, scenarioName, seed, company, impressions } = listing;
  const { data: recorded, error } = useQuery({
    queryKey: ['game', id, playedAt, turns],
    queryFn: () => recordedGameOf(listing),
    staleTime: Infinity,
    structuralSharing: false,
    gcTime: 60_000,
  });
  return (
    <section className="pane" aria-label={`Game ${id}`}>
      <header className="pane-header">
        <h2 className="ellipsis">{titleOf(listing)}</h2>
        <Outcome game={listing} />
        <span className="grow faint ellipsis figure">
          {scenarioName} · seed {seed}
        </span>
        <IconButton icon={Trash2} label="Delete the game…" action={() => deleteGame(listing)} />
      </header>
      {impressions && (
        <ul className="unmasked" aria-label="Who they were">
          {impressions.map((impression, index) => (
            <li key={index}>
              <SeatMark game={listing} opponent={index} />{' '}
              <span className="soft">{unnamed(index)} was</span> {company[index]}{' '}
              <span className="badge">You said: {IMPRESSION_LABELS[impression].toLowerCase()}</span>
            </li>
          ))}
        </ul>
      )}
      <Failure title="It cannot be replayed" error={error} />
      {recorded && <GameReplay recorded={recorded} />}
    </section>
  );
}

/** A game, played again from its inputs. */
interface RecordedGame {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly allies: Program;
  readonly allyNames: readonly string[];
  readonly replay: ReplayView;
  readonly endedEarly: boolean;
}

interface NamedReplay {
  readonly name: string;
  readonly replay: ReplayView;
}

/** The person's episode and, beside it, what a tree does in the same seat on the same seed. */
function GameReplay({ recorded }: { readonly recorded: RecordedGame }): ReactNode {
  const { game, scenario, allies, allyNames, replay, endedEarly } = recorded;
  const [standIn, setStandIn] = useState<NamedReplay>();
  const sides = [{ name: game.person.name, replay }, ...(standIn ? [standIn] : [])];
  const playback = usePlayback(
    standIn ?? recorded,
    Math.max(...sides.map((side) => side.replay.lastTurn)),
  );
  const parting = useMemo(
    () => standIn && firstDifference([replay, standIn.replay]),
    [replay, standIn],
  );

  const compare = async (): Promise<void> => {
    const [tree] = await pickPlayers(scenario.world, 'Put a tree in your seat');
    if (!tree) return;
    const program = inPlaceOfPerson(tree.program, allies);
    const isTaken = replay.frameAt(0).opponents?.some(({ name }) => name === tree.name);
    const teamNames = [isTaken ? `${tree.name} 1` : tree.name, ...allyNames];
    setStandIn({
      name: tree.name,
      replay: await fetchReplay({ scenario, program, seed: game.seed, teamNames, endedEarly }),
    });
  };

  return (
    <Player
      className="column grow side-by-side"
      role="group"
      aria-label="Replay"
      playback={playback}
      showing={standIn ?? recorded}
    >
      <div className="pane-header">
        <Button
          icon={GitCompareArrows}
          label="Compare with a tree…"
          hint="Put a tree in your seat, on the same seed"
          onClick={() => attempt(compare)}
        />
        {parting !== undefined && (
          <Button
            icon={Fork}
            label="First difference"
            hint={`You first act differently on turn ${parting}`}
            onClick={() => playback.seek(parting)}
          />
        )}
        <span className="grow" />
        <LayerMenu replay={replay} />
      </div>
      <div className="grow screens">
        {sides.map((side, index) => (
          <Screen
            key={index}
            label={side.name}
            replay={side.replay}
            turn={playback.turn}
            seek={playback.seek}
          >
            <b className="ellipsis">{side.name}</b>
            <span className="grow soft figure">
              {side.replay.fault ? (
                'No fitness: an error stopped it'
              ) : endedEarly ? (
                // A few turns are easily survived, so their fitness would beat most whole games'.
                `No fitness: the game was ended after ${counted(game.person.inputs.length, 'turn')}`
              ) : (
                <>
                  Fitness {fitnessText(side.replay.fitness)}
                  <Direction better={scenario.better} />
                </>
              )}
            </span>
            {side === standIn && (
              <Button
                look="icon"
                icon={X}
                label="Stop comparing"
                onClick={() => setStandIn(undefined)}
              />
            )}
          </Screen>
        ))}
      </div>
      <ReplayLegend replay={replay} />
      <Transport playback={playback} markers={replay.markers} />
    </Player>
  );
}
