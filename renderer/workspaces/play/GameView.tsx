import { useQuery } from '@tanstack/react-query';
import { CircleAlert, GitCompareArrows, Split as Fork, Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { firstDifference } from '#core/analysis/divergence';
import type { Program } from '#core/language/program/program';
import { type Game, inPlaceOfPerson, settingOf } from '#core/play/game';
import { counted } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { service } from '../../connection/service';
import { pickPlayers } from '../../panes/pickers/TreePicker';
import { FilmLegend, LayerMenu } from '../../panes/replay/layers';
import { Screen } from '../../panes/replay/Screen';
import { onPlayerClick, onPlayerKey, Transport } from '../../panes/replay/Transport';
import { usePlayback } from '../../panes/replay/usePlayback';
import type { Film } from '../../panes/world/replay-view';
import { type GameListing, refreshGames } from '../../state/games';
import { Button, SteadyButton } from '../../ui/Button';
import { confirmLoss } from '../../ui/dialogs';
import { Direction } from '../../ui/Direction';
import { Empty } from '../../ui/Empty';
import { fitnessText } from '../../ui/figures';
import { attempt } from '../../ui/toasts';
import { makeFilm } from '../../worlds/registry';
import { IMPRESSION_LABELS, Outcome, SeatMark, titleOf, unnamed } from './games';

async function reelOf({ id, company, endedEarly }: GameListing): Promise<Reel> {
  const { game } = await service.games.get({ id });
  const { scenario, allies } = settingOf(game);
  // They are numbered as on the map.
  const allyNames = allies.trees.map((_, index) => `${index + 2}. ${company[index]}`);
  const names = [game.person.name, ...allyNames];
  const film = makeFilm(scenario, allies, game.seed, game.person, names, endedEarly);
  return { game, scenario, allies, allyNames, film, endedEarly };
}

async function deleteGame({ id }: GameListing): Promise<void> {
  const detail = 'Its replay and any impressions go with it. Studies keep their clips of it.';
  if (!(await confirmLoss(`Delete game ${id}?`, detail, 'Delete'))) return;
  await service.games.delete({ id });
  await refreshGames();
}

export function GameView({ listing }: { readonly listing: GameListing }): ReactNode {
  const { id, playedAt, turns, scenarioName, seed, company, impressions } = listing;
  const { data: reel, error } = useQuery({
    queryKey: ['game', id, playedAt, turns],
    queryFn: () => reelOf(listing),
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
        <Button
          look="icon"
          icon={Trash2}
          label="Delete the game…"
          onClick={() => attempt(() => deleteGame(listing))}
        />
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
      {error && <Empty icon={CircleAlert} title="It cannot be replayed" advice={error.message} />}
      {reel && <GameReplay reel={reel} />}
    </section>
  );
}

/** A game, played again from its inputs. */
export interface Reel {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly allies: Program;
  readonly allyNames: readonly string[];
  readonly film: Film;
  readonly endedEarly: boolean;
}

interface Take {
  readonly name: string;
  readonly film: Film;
}

/** The person's episode and, beside it, what a tree does in the same seat on the same seed. */
export function GameReplay({ reel }: { readonly reel: Reel }): ReactNode {
  const { game, scenario, allies, allyNames, film, endedEarly } = reel;
  const [standIn, setStandIn] = useState<Take>();
  const takes = [{ name: game.person.name, film }, ...(standIn ? [standIn] : [])];
  const playback = usePlayback(
    standIn ?? reel,
    Math.max(...takes.map((take) => take.film.lastTurn)),
  );
  const parting = useMemo(() => standIn && firstDifference([film, standIn.film]), [film, standIn]);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('[role=listbox]:focus-visible')) element.current?.focus();
  }, [standIn]);

  const compare = async (): Promise<void> => {
    const [tree] = await pickPlayers(scenario.world, 'Put a tree in your seat');
    if (!tree) return;
    const team = inPlaceOfPerson(tree.program, allies);
    const isTaken = film.stillAt(0).opponents?.some(({ name }) => name === tree.name);
    const names = [isTaken ? `${tree.name} 1` : tree.name, ...allyNames];
    setStandIn({
      name: tree.name,
      film: makeFilm(scenario, team, game.seed, undefined, names, endedEarly),
    });
  };

  return (
    <div
      ref={element}
      className="column grow side-by-side"
      role="group"
      aria-label="Replay"
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(playback, event)}
      onClick={onPlayerClick}
    >
      <div className="pane-header">
        <SteadyButton
          icon={GitCompareArrows}
          label="Compare with a tree…"
          hint="Put a tree in your seat, on the same seed"
          onClick={() => attempt(compare)}
        />
        {parting !== undefined && (
          <SteadyButton
            icon={Fork}
            label="First difference"
            hint={`You first act differently on turn ${parting}`}
            onClick={() => playback.seek(parting)}
          />
        )}
        <span className="grow" />
        <LayerMenu film={film} />
      </div>
      <div className="grow screens">
        {takes.map((take, index) => (
          <Screen key={index} label={take.name} film={take.film} turn={playback.turn}>
            <b className="ellipsis">{take.name}</b>
            <span className="grow soft figure">
              {endedEarly ? (
                // A few turns are easily survived, so their fitness would beat most whole games'.
                `No fitness: the game was ended after ${counted(game.person.inputs.length, 'turn')}`
              ) : (
                <>
                  Fitness {fitnessText(scenario.fitness(take.film.table)[0])}
                  <Direction better={scenario.better} />
                </>
              )}
            </span>
            {take === standIn && (
              <SteadyButton
                look="icon"
                icon={X}
                label="Stop comparing"
                onClick={() => setStandIn(undefined)}
              />
            )}
          </Screen>
        ))}
      </div>
      <FilmLegend film={film} />
      <Transport playback={playback} moments={film.moments} />
    </div>
  );
}
