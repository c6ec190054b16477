import type { ReactNode } from 'react';

import { ArenaSeat } from '#core/worlds/arena/replay/seat';
import { ArenaScenario } from '#core/worlds/arena/world';
import { Left4SimSeat } from '#core/worlds/left4sim/replay/seat';
import { Left4SimScenario } from '#core/worlds/left4sim/world';

import { FaultBanner } from '../ui/FaultBanner';
import { Split } from '../ui/Split';
import { LiveArena } from './arena/LiveArena';
import { Debrief } from './Debrief';
import { GameList } from './GameList';
import { awaitsAnswer, type GameListing, useGames, usePage } from './games';
import { GameView } from './GameView';
import { Impressions } from './Impressions';
import { LiveLeft4Sim } from './left4sim/LiveLeft4Sim';
import { NewGame } from './NewGame';
import { type Session, useSession } from './session';
import '../ui/sheet.css';
import './play.css';

export function PlayWorkspace(): ReactNode {
  const session = useSession((state) => state.session);
  const { data: games = [], error } = useGames();
  if (session) return <LiveGame key={session.id} session={session} />;
  return (
    <div className="pane">
      <FaultBanner message={error?.message} />
      <Split
        id="play"
        direction="horizontal"
        panes={[
          { id: 'games', size: 250, least: 220, content: <GameList games={games} /> },
          { id: 'game', least: 600, content: <Page games={games} /> },
        ]}
      />
    </div>
  );
}

function LiveGame({ session }: { readonly session: Session }): ReactNode {
  const { seat, scenario } = session;
  if (seat instanceof ArenaSeat && scenario instanceof ArenaScenario)
    return <LiveArena session={session} seat={seat} settings={scenario.settings} />;
  if (seat instanceof Left4SimSeat && scenario instanceof Left4SimScenario)
    return <LiveLeft4Sim session={session} seat={seat} settings={scenario.settings} />;
  return null;
}

function Page({ games }: { readonly games: readonly GameListing[] }): ReactNode {
  const page = usePage();
  const game = games.find(({ id }) => id === page);
  if (page === 'impressions') return <Impressions games={games} />;
  if (!game) return <NewGame />;
  return awaitsAnswer(game) ? (
    <Debrief key={game.id} game={game} />
  ) : (
    <GameView key={game.id} listing={game} />
  );
}
