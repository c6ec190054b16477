import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import type { StudyMatch } from '#core/study/clips';
import { counted } from '#core/wording';
import { STOCK_BOT_NAMES, stockBot } from '#core/worlds/arena/scenario/opponents';
import type { Opponent } from '#core/worlds/arena/scenario/settings';
import { ARENA, ArenaScenario } from '#core/worlds/arena/world';

import { pickPlayers } from '../../documents/named-trees';
import { randomSeed } from '../../play/setup';
import { ScenarioSelect } from '../../scenarios/ScenarioSelect';
import { useScenarios } from '../../scenarios/store';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { addMatches, recordingOf, useDraft } from './draft';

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
export function BotMatches({ onClose }: { readonly onClose: () => void }): ReactNode {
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
          <label key={name} className="row">
            <input
              type="checkbox"
              checked={ticked.includes(name)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, name] : ticked.filter((old) => old !== name))
              }
            />
            <span className="ellipsis">{name}</span>
          </label>
        ))}
      </div>
      <div className="row">
        <Button icon={Plus} label="Another tree…" onClick={() => attempt(pick)} />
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
          onClick={() => attempt(play)}
        />
      </div>
    </fieldset>
  );
}
