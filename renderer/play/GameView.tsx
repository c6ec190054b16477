import { useQuery } from '@tanstack/react-query';
import { CircleAlert, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';

import { settingOf } from '#core/play/game';

import { service } from '../connection/service';
import { makeFilm } from '../replay/worlds';
import { Button } from '../ui/Button';
import { confirmLoss } from '../ui/dialogs';
import { Empty } from '../ui/Empty';
import { attempt } from '../ui/toasts';
import { GameReplay, type Reel } from './GameReplay';
import { companyText, type GameListing, IMPRESSION_LABELS, refreshGames, unnamed } from './games';
import { Outcome } from './Outcome';
import { SeatMark } from './SeatMark';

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
  const { id, playedAt, turns, player, scenarioName, seed, company, impressions } = listing;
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
        <h2 className="ellipsis">
          {player} {companyText(listing)}
        </h2>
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
              <SeatMark opponent={index} /> <span className="soft">{unnamed(index)} was</span>{' '}
              {company[index]}{' '}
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
