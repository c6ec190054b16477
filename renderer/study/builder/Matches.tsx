import { Bot, Gamepad2, Scissors, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { settingOf } from '#core/play/game';
import { clockOf, type StudyMatch } from '#core/study/clips';
import { counted } from '#core/wording';
import { ARENA } from '#core/worlds/arena/world';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/Menu';
import { service } from '../../connection/service';
import { awaitsAnswer, companyText, type GameListing, useGames } from '../../play/games';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { BotMatches } from './BotMatches';
import { addMatches, cutFrom, recordingOf, removeMatch, TURNS_A_SECOND, useDraft } from './draft';

const labelOf = (game: GameListing): string =>
  `Game ${game.id}: ${game.player} ${companyText(game)}`;

async function matchOf(listing: GameListing): Promise<StudyMatch> {
  const { game } = await service.games.get({ id: listing.id });
  const { json } = settingOf(game).scenario;
  return { label: labelOf(listing), scenario: json, seed: game.seed, first: game.person };
}

function adding(id: string, label: string, games: readonly GameListing[]): Command {
  return { id, label, run: async () => addMatches(await Promise.all(games.map(matchOf))) };
}

function AddGames(): ReactNode {
  const matches = useDraft((draft) => draft.matches);
  const { data = [] } = useGames();
  // A game that awaits its player's answer must not give its opponents away.
  const played = data.filter(
    (game) => game.world === ARENA.vocabulary.world && !awaitsAnswer(game),
  );
  const games = played.filter((game) => !matches.some(({ label }) => label === labelOf(game)));
  const button = { icon: Gamepad2, label: 'Add played games' };
  if (games.length === 0) {
    const why = played.length > 0 ? 'All are added' : 'Play a match in the arena first';
    return <Button {...button} blocked={why} />;
  }
  const each = games.map((game) => adding(`study.game.${game.id}`, labelOf(game), [game]));
  const all = adding('study.games', `All ${games.length} games`, games);
  return (
    <Menu groups={games.length > 1 ? [[all], each] : [each]}>
      <Button {...button} />
    </Menu>
  );
}

export function Matches(): ReactNode {
  const { matches, seconds } = useDraft();
  const [isStaging, setStaging] = useState(false);
  return (
    <section>
      <h3>Matches</h3>
      {matches.length > 0 && (
        <ul className="draft-list" aria-label="Matches">
          {matches.map((match, index) => {
            const recording = recordingOf(match);
            const meetings = recording.meetings(seconds * TURNS_A_SECOND).length;
            return (
              <li key={index}>
                <span className="grow ellipsis" title={match.label}>
                  {match.label}
                </span>
                <span className="faint figure">
                  {clockOf(recording.replay.lastTurn + 1)} · {counted(meetings, 'meeting')}
                </span>
                <Button
                  look="icon"
                  icon={Scissors}
                  label={`Cut a clip from ${match.label}`}
                  hint="Cut a clip"
                  onClick={() => attempt(() => cutFrom(index))}
                />
                <Button
                  look="icon"
                  icon={X}
                  label={`Remove ${match.label}`}
                  hint="Remove the match and its clips"
                  onClick={() => removeMatch(index)}
                />
              </li>
            );
          })}
        </ul>
      )}
      {isStaging ? (
        <BotMatches onClose={() => setStaging(false)} />
      ) : (
        <div className="row">
          <AddGames />
          <Button icon={Bot} label="Add bot matches…" onClick={() => setStaging(true)} />
        </div>
      )}
    </section>
  );
}
