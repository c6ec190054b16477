import { Bot, Gamepad2, Plus, Scissors, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { settingOf } from '#core/play/game';
import { clockOf, type StudyMatch } from '#core/study/clips';
import { counted } from '#core/wording';
import { STOCK_BOT_NAMES, stockBot } from '#core/worlds/arena/scenario/opponents';
import type { Opponent } from '#core/worlds/arena/scenario/schema';
import { ARENA, ArenaScenario } from '#core/worlds/arena/world';

import type { Command } from '../../../commands/command';
import { Menu } from '../../../commands/controls';
import { service } from '../../../connection/service';
import { ScenarioSelect } from '../../../panes/pickers/ScenarioSelect';
import { pickPlayers } from '../../../panes/pickers/TreePicker';
import {
  awaitsAnswer,
  type GameListing,
  gameTitle,
  randomSeed,
  useGames,
} from '../../../state/games';
import { useScenarios } from '../../../state/scenarios';
import { Button, IconButton } from '../../../ui/Button';
import { Checkbox } from '../../../ui/Field';
import { addMatches, cutFrom, recordingOf, removeMatch, TURNS_A_SECOND, useDraft } from './draft';

const labelOf = (game: GameListing): string => `Game ${game.id}: ${gameTitle(game, 'against')}`;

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
                <IconButton
                  icon={Scissors}
                  label={`Cut a clip from ${match.label}`}
                  hint="Cut a clip"
                  action={() => cutFrom(index)}
                />
                <IconButton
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

function duel({ settings }: ArenaScenario, first: Opponent, second: Opponent): StudyMatch {
  const seed = randomSeed() % 1_000_000;
  const { json } = new ArenaScenario({ ...settings, opponents: [second] });
  return {
    label: `${first.name} against ${second.name}, seed ${seed}`,
    scenario: json,
    seed,
    first,
  };
}

/** A form that has each pair of the ticked bots play a duel. */
function BotMatches({ onClose }: { readonly onClose: () => void }): ReactNode {
  const cast = useDraft((draft) => draft.matches).flatMap((match) => recordingOf(match).bots);
  const { scenario } = useScenarios(ARENA).chosen;
  const [picked, setPicked] = useState<readonly Opponent[]>([]);
  const [ticked, setTicked] = useState(() => cast.map(({ name }) => name));
  const [isPlaying, setPlaying] = useState(false);
  const stock = STOCK_BOT_NAMES.map((name) => required(stockBot(name)));
  const offered = new Map([...stock, ...cast, ...picked].map((bot) => [bot.name, bot]));
  const bots = [...offered.values()].filter(({ name }) => ticked.includes(name));
  const pairs = bots.flatMap((a, index) => bots.slice(index + 1).map((b) => [a, b] as const));

  const pick = async (): Promise<void> => {
    const trees = await pickPlayers(ARENA, 'Add a bot');
    setPicked([...picked, ...trees.map(({ name, text }) => ({ name, tree: text }))]);
    setTicked([...ticked, ...trees.map(({ name }) => name)]);
  };
  const play = async (): Promise<void> => {
    if (!(scenario instanceof ArenaScenario)) return;
    const duels = pairs.map(([first, second]) => duel(scenario, first, second));
    setPlaying(true);
    await addMatches(duels).finally(() => setPlaying(false));
    onClose();
  };
  return (
    <fieldset className="bot-matches">
      <legend>Each pair of these bots plays a duel</legend>
      <div className="bots">
        {[...offered.keys()].map((name) => (
          <Checkbox
            key={name}
            checked={ticked.includes(name)}
            onChange={(isOn) =>
              setTicked(isOn ? [...ticked, name] : ticked.filter((old) => old !== name))
            }
          >
            <span className="ellipsis">{name}</span>
          </Checkbox>
        ))}
      </div>
      <div className="row">
        <Button icon={Plus} label="Another tree…" action={pick} />
        <div className="field grow">
          <ScenarioSelect world={ARENA} />
        </div>
      </div>
      <div className="row">
        <span className="grow" />
        <Button label="Cancel" onClick={onClose} />
        <Button
          look="primary"
          label={isPlaying ? 'Playing…' : `Play ${counted(pairs.length, 'duel')}`}
          blocked={isPlaying ? '' : pairs.length === 0 ? 'Tick two bots or more' : undefined}
          action={play}
        />
      </div>
    </fieldset>
  );
}
