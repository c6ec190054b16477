import { Drama, Plus } from 'lucide-react';
import type { ReactNode } from 'react';

import { awaitsAnswer, type GameListing, useGames } from '../../state/games';
import { Button, IconButton } from '../../ui/Button';
import { whenText } from '../../ui/figures';
import { Empty, FaultBanner } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { SummaryList } from '../../ui/VirtualList';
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

function GameList({ games }: { readonly games: readonly GameListing[] }): ReactNode {
  const page = usePage();

  return (
    <div className="pane">
      <header className="pane-header">
        <h2 className="grow">Games</h2>
        <IconButton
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
        <SummaryList
          label="Games"
          items={games}
          isChosen={({ id }) => id === page}
          onChoose={({ id }) => usePage.setState(id, true)}
          summaryOf={(game) => ({
            name: titleOf(game),
            aside: awaitsAnswer(game) ? (
              <span className="badge warn">To answer</span>
            ) : (
              <Outcome game={game} />
            ),
            detail: `#${game.id} · ${game.scenarioName} · ${whenText(game.playedAt)}`,
          })}
        />
      )}
    </div>
  );
}
