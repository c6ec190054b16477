import { GitCompareArrows, Split as Fork, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { firstDifference } from '#core/analysis/divergence';
import type { Program } from '#core/language/program/program';
import { type Game, inPlaceOfPerson } from '#core/play/game';
import { counted } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { pickPlayers } from '../documents/named-trees';
import type { Film } from '../replay/film';
import { FilmLegend, LayerMenu } from '../replay/layers';
import { Screen } from '../replay/Screen';
import { SteadyButton } from '../replay/SteadyButton';
import { onPlayerClick, onPlayerKey, Transport } from '../replay/Transport';
import { usePlayback } from '../replay/usePlayback';
import { makeFilm } from '../replay/worlds';
import { Direction } from '../ui/Direction';
import { fitnessText } from '../ui/figures';
import { attempt } from '../ui/toasts';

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
