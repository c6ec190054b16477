import { Drama, Plus } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';

import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { whenText } from '../ui/figures';
import { VirtualList } from '../ui/VirtualList';
import { awaitsAnswer, companyText, type GameListing, usePage } from './games';
import { Outcome } from './Outcome';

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
          rowClass="shelf-row"
          selected={selected < 0 ? undefined : selected}
          onSelect={(index) => usePage.setState(required(games[index]).id, true)}
          renderRow={(index) => <GameSummary game={required(games[index])} />}
        />
      )}
    </div>
  );
}

function GameSummary({ game }: { readonly game: GameListing }): ReactNode {
  const title = `${game.player} ${companyText(game)}`;
  return (
    <>
      <span className="shelf-name ellipsis" title={title}>
        {title}
      </span>
      {awaitsAnswer(game) ? <span className="badge warn">To answer</span> : <Outcome game={game} />}
      <span className="shelf-detail faint ellipsis">
        #{game.id} · {game.scenarioName} · {whenText(game.playedAt)}
      </span>
    </>
  );
}
