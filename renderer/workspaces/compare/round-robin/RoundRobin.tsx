import { Play, Swords, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { type PairingResult, placingsOf, whyNoRoundRobin } from '#core/analysis/round-robin';
import { baseName, counted } from '#core/wording';
import { worldOrUsual, WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { exampleTreesOf } from '../../../state/documents/examples';
import { useChoice, usePreferences } from '../../../state/preferences';
import { useScenarios } from '../../../state/scenarios';
import { Button } from '../../../ui/Button';
import { Empty } from '../../../ui/Empty';
import { FaultBanner } from '../../../ui/faults';
import { Split } from '../../../ui/Split';
import { attempt } from '../../../ui/toasts';
import { AddButton, CompareBar } from '../CompareBar';
import { type Contender, ENTRANTS } from '../contenders';
import { CrossTable } from './CrossTable';
import { Bout } from './MatchReplay';
import { Leader, Standings } from './Standings';
import { cancelLeague, type League, useLeague, whyOut } from './tournament';
import './round-robin.css';

const HOSTS = WORLDS.filter((world) => !whyNoRoundRobin(world));
const useEntrants = ENTRANTS.store;

/** Those in `opponents` are parts of a scenario, and do not play to win. */
function exampleBotsOf(world: World): ReturnType<typeof exampleTreesOf> {
  return exampleTreesOf(world).filter(({ file }) => !file.includes('/opponents/'));
}

function enterExamples(world: World): void {
  for (const { file, text } of exampleBotsOf(world))
    ENTRANTS.add({ name: baseName(file), text, example: file }, 'Example');
}

export function RoundRobin(): ReactNode {
  const contenders = useEntrants();
  const world =
    contenders.map(({ parsed }) => worldOrUsual(parsed)).find((each) => HOSTS.includes(each)) ??
    HOSTS[0] ??
    WORLDS[0];
  const { scenario } = useScenarios(world).chosen;
  const seed = usePreferences((preferences) => preferences.seed);
  const league = useLeague(contenders, scenario, useChoice(world, 'episodes'), seed);
  const { entrants, fixtures, running, error } = league;
  const played = fixtures.filter(({ result }) => result).length;
  return (
    <div className="pane compare">
      <CompareBar roster={ENTRANTS} world={world}>
        {played < fixtures.length &&
          (running ? (
            <>
              <progress aria-label="Pairings played" value={played / fixtures.length} />
              <Button icon={X} label="Cancel" onClick={cancelLeague} />
            </>
          ) : (
            <Button icon={Play} label="Play the episodes" onClick={league.play} />
          ))}
        {entrants.length > 1 && <AddButton roster={ENTRANTS} />}
      </CompareBar>
      <FaultBanner message={error} />
      {contenders.map((contender) => (
        <Benched
          key={contender.id}
          contender={contender}
          reason={
            whyOut(contender, scenario) ?? (entrants.length < 2 ? 'It needs a rival.' : undefined)
          }
        />
      ))}
      {entrants.length > 1 ? (
        <Tables league={league} scenario={scenario} />
      ) : (
        <Empty
          icon={Swords}
          title={contenders.length === 0 ? 'No round robin yet' : 'Add a rival'}
          advice={
            'Each tree plays against each other on the same seeds, in place of the scenario’s opponents. ' +
            `It takes trees for ${HOSTS.map(({ title }) => title).join(' or ')}.`
          }
        >
          <Button
            look="primary"
            icon={Swords}
            label={`Enter the ${counted(exampleBotsOf(world).length, 'example')}`}
            onClick={() => attempt(() => enterExamples(world))}
          />
          <AddButton roster={ENTRANTS} />
        </Empty>
      )}
    </div>
  );
}

function Benched({
  contender,
  reason,
}: {
  readonly contender: Contender;
  readonly reason: string | undefined;
}): ReactNode {
  return (
    reason && (
      <div className="banner" role="status">
        <p className="grow ellipsis">
          <strong>{contender.draft.name}</strong> is not playing. {reason}
        </p>
        <Button label="Open in Design" onClick={() => ENTRANTS.openInDesign(contender)} />
        <Button label="Remove" onClick={() => ENTRANTS.remove(contender.id)} />
      </div>
    )
  );
}

function Tables({
  league,
  scenario,
}: {
  readonly league: League;
  readonly scenario: Scenario;
}): ReactNode {
  const { entrants, fixtures } = league;
  // A ranking on some of the pairings would mislead, so there is none until all are played.
  const placings = useMemo(() => {
    if (fixtures.some(({ result }) => !result)) return undefined;
    const resultsOf = (place: number): PairingResult[] =>
      fixtures.flatMap(({ entrant, result }) => (entrant === place && result) || []);
    return placingsOf(
      scenario,
      entrants.map((_, place) => resultsOf(place)),
    );
  }, [entrants, fixtures, scenario]);
  const order = placings?.map(({ entrant }) => entrant) ?? [...entrants.keys()];
  const seed = usePreferences((preferences) => preferences.seed);
  const leader = placings?.[0] && entrants[placings[0].entrant];
  const [chosen, setChosen] = useState<readonly (string | undefined)[]>([]);
  const idOf = (place: number): string | undefined => entrants[place]?.contender.id;
  const watched = fixtures.find(
    ({ entrant, rival }) => idOf(entrant) === chosen[0] && idOf(rival) === chosen[1],
  );
  const tables = (
    <div className="pane scroll league figure">
      <Standings scenario={scenario} entrants={entrants} order={order} placings={placings} />
      {leader && (
        <Leader
          scenario={scenario}
          leader={leader}
          fixtures={fixtures.filter(({ entrant }) => entrant === order[0])}
          seed={seed}
        />
      )}
      <CrossTable
        scenario={scenario}
        league={league}
        order={order}
        watched={watched}
        onWatch={({ entrant, rival }) => setChosen([idOf(entrant), idOf(rival)])}
      />
    </div>
  );
  const bout = watched ? (
    <Bout key={chosen.join(' ')} fixture={watched} entrants={entrants} />
  ) : (
    <div className="pane">
      <Empty title="Watch a pairing" advice="Choose a cell of the table to replay its matches." />
    </div>
  );
  return (
    <div className="grow">
      <Split
        id="round-robin"
        direction="horizontal"
        panes={[
          { id: 'tables', least: 520, content: tables },
          { id: 'bout', size: '36%', least: 380, content: bout },
        ]}
      />
    </div>
  );
}
