import { Drama, Plus } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';

import { awaitsAnswer, type GameListing, useGames } from '../../state/games';
import { Button } from '../../ui/Button';
import { whenText } from '../../ui/figures';
import { Empty, FaultBanner } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { VirtualList } from '../../ui/VirtualList';
import { Outcome, playModeOf, titleOf, usePage } from './games';
import { GameView } from './GameView';
import { Impressions, Questionnaire } from './Impressions';
import { NewGame } from './NewGame';
import { useSession } from './session';
import './play.css';

export function PlayWorkspace(): ReactNode {
  const { session } = useSession();
  const { data: games = [], error } = useGames();
  if (session) {
    const { Screen } = playModeOf(session.scenario.world);
    return <Screen key={session.id} game={session} />;
  }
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

function Page({ games }: { readonly games: readonly GameListing[] }): ReactNode {
  const page = usePage();
  const game = games.find(({ id }) => id === page);
  if (page === 'impressions') return <Impressions games={games} />;
  if (!game) return <NewGame />;
  return awaitsAnswer(game) ? (
    <Questionnaire key={game.id} game={game} />
  ) : (
    <GameView key={game.id} listing={game} />
  );
}

export function GameList({ games }: { readonly games: readonly GameListing[] }): ReactNode {
  const page = usePage();
  const selected = games.findIndex(({ id }) => id === page);
  return (
    <div className="pane">
      <header className="pane-header">
        <h2 className="grow">Games</h2>
        <Button
          look="icon"
          icon={Drama}
          label="Players’ impressions"
          aria-pressed={page === 'impressions'}
          onClick={() => usePage.setState('impressions', true)}
        />
        <Button icon={Plus} label="New game" onClick={() => usePage.setState('new', true)} />
      </header>
      {games.length === 0 ? (
        <Empty
          title="No games yet"
          advice="Each game that you play is kept here, to watch again."
        />
      ) : (
        <VirtualList
          label="Games"
          count={games.length}
          rowHeight={54}
          rowClass="summary-row"
          selected={selected < 0 ? undefined : selected}
          onSelect={(index) => usePage.setState(required(games[index]).id, true)}
          renderRow={(index) => <GameSummary game={required(games[index])} />}
        />
      )}
    </div>
  );
}

function GameSummary({ game }: { readonly game: GameListing }): ReactNode {
  const title = titleOf(game);
  return (
    <>
      <span className="summary-name ellipsis" title={title}>
        {title}
      </span>
      {awaitsAnswer(game) ? <span className="badge warn">To answer</span> : <Outcome game={game} />}
      <span className="summary-detail faint ellipsis">
        #{game.id} · {game.scenarioName} · {whenText(game.playedAt)}
      </span>
    </>
  );
}
