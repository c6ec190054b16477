import { GitCompareArrows, Play, X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type MouseEvent, type ReactNode, useEffect, useMemo } from 'react';

import { mean } from '#core/analysis/moments';
import { required } from '#core/errors';

import { useChoice, usePreferences } from '../../state/preferences';
import { refreshScenarioFiles, useScenarios } from '../../state/scenarios';
import { failureTitle, usualWorld, useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { CodeFault, Contained, Empty, Warnings } from '../../ui/notices';
import { AddButton, CompareBar } from './CompareBar';
import { CONTENDERS, useContenders, useMode } from './contenders';
import { ExportMenu } from './ExportMenu';
import { Replays } from './Replays';
import { Results } from './Results';
import { RoundRobin } from './round-robin/RoundRobin';
import { Scoreboard } from './Scoreboard';
import {
  cancelScoring,
  onSameEpisodes,
  scoreContenders,
  type Standing,
  useProgress,
  useStandings,
} from './scoring';
import { Structure } from './Structure';
import { useView, VIEWS } from './view';
import './compare.css';

/** Long enough that a number being typed is not played digit by digit. */
const SCORING_DELAY = 250;

async function refresh(): Promise<void> {
  await Promise.all([CONTENDERS.rereadFiles(), refreshScenarioFiles()]);
  await CONTENDERS.openWorld();
}

export function CompareWorkspace(): ReactNode {
  return useMode() === 'paired' ? <Comparison /> : <RoundRobin />;
}

function Comparison(): ReactNode {
  const contenders = useContenders();
  const state = useWorldState(contenders[0]?.parsed ?? usualWorld());
  const { standing, reason, world = usualWorld() } = state;
  const { scenario } = useScenarios(world).chosen;
  const episodes = useChoice(world, 'episodes');
  const { seed } = usePreferences();
  const standings = useStandings(scenario);
  const played = onSameEpisodes(standings)[0]?.result.scenario ?? scenario;
  // A simulator's error is too long for its row.
  const failed = world.version && standings.find(({ error }) => error);

  useEffect(() => {
    const timer = setTimeout(scoreContenders, SCORING_DELAY);
    return () => clearTimeout(timer);
  }, [contenders, standing, scenario.json, episodes, seed]);

  return (
    <div className="pane compare">
      <CompareBar list={CONTENDERS} world={world}>
        {standing === 'opening' ? (
          <progress aria-label="Starting the simulator" />
        ) : (
          <Activity standings={standings} />
        )}
        <ExportMenu scored={onSameEpisodes(standings)} />
        {standings.length > 1 && <AddButton list={CONTENDERS} />}
      </CompareBar>
      {standings.length > 0 && <Scoreboard standings={standings} scenario={played} />}
      {standing === 'failed' && (
        <CodeFault title={failureTitle(state)} message={required(reason)} />
      )}
      {standing === 'ready' && failed?.error && (
        <CodeFault
          title={`${failed.contender.file.name} could not be scored`}
          message={failed.error}
        />
      )}
      {world.version && <Warnings warnings={scenario.warnings} />}
      {standings.length > 1 ? (
        <Views standings={standings} />
      ) : (
        <Empty
          icon={GitCompareArrows}
          title={standings.length === 0 ? 'Nothing to compare yet' : 'Add a rival'}
          advice="Two to four trees or teams play the same seeds. Take them from open tabs, files, the examples or the archive."
        >
          <AddButton list={CONTENDERS} look="primary" />
        </Empty>
      )}
    </div>
  );
}

function Activity({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const progress = useProgress();
  if (standings.some(({ running }) => running)) {
    const shares = standings.map(({ contender, running }) =>
      running ? (progress[contender.id] ?? 0) : 1,
    );
    return (
      <>
        <progress aria-label="Episodes played" value={mean(shares)} />
        <Button icon={X} label="Cancel" onClick={cancelScoring} />
      </>
    );
  }
  return (
    standings.some(({ stale }) => stale) && (
      <Button
        icon={Play}
        label="Play the episodes"
        action={() => refresh().then(scoreContenders)}
      />
    )
  );
}

/** A click on a tab leaves the focus for its view to take, so that Space pauses a replay. */
function releaseFocus(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function Views({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const view = useView((state) => state.view);
  const scored = useMemo(() => onSameEpisodes(standings), [standings]);
  const [first] = scored;
  const show = (value: string): void => useView.setState({ view: value as typeof view });
  let content = <Structure standings={standings} />;
  if (view !== 'structure') {
    const View = view === 'results' ? Results : Replays;
    content = first ? (
      <View scored={scored} scenario={first.result.scenario} />
    ) : (
      <Empty
        title={standings.some(({ running }) => running) ? 'Playing…' : 'No episodes yet'}
        advice="This fills in once the trees have played their episodes."
      />
    );
  }
  return (
    <Tabs.Root className="column grow" value={view} onValueChange={show}>
      <Tabs.List className="view-tabs" aria-label="Views">
        {Object.entries(VIEWS).map(([key, label]) => (
          <Tabs.Trigger key={key} value={key} onMouseDown={releaseFocus} onClick={() => show(key)}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content className="column grow" value={view} tabIndex={-1}>
        <Contained key={view}>{content}</Contained>
      </Tabs.Content>
    </Tabs.Root>
  );
}
