import { ListPlus, Play, Save, ScanSearch, Sprout } from 'lucide-react';
import type { ReactNode } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import type { Probing, WeakSpot } from '#core/analysis/probe';
import type { Summary } from '#core/analysis/summary';
import { required } from '#core/errors';
import { counted } from '#core/wording';
import { scenarioFileName, scenarioFileText } from '#core/worlds/files/saving';
import { costSign, type Scenario, winsOf } from '#core/worlds/world';

import type { Command } from '../../../commands/command';
import { service } from '../../../connection/service';
import { chooseFileToSave } from '../../../panes/pickers/FilePicker';
import { openWorld } from '../../../state/consent';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import { documentWithId } from '../../../state/documents/store';
import { navigate } from '../../../state/navigation';
import { chosenScenario, rememberScenarioFile } from '../../../state/scenarios';
import { requestFor, sameRequest, type TestRequest, unplayable, watch } from '../../../state/tests';
import { Button } from '../../../ui/Button';
import { DialogFrame, showDialog, withProgress } from '../../../ui/dialogs';
import { fitnessText, percentText } from '../../../ui/figures';
import { tell } from '../../../ui/toasts';
import { addRate } from '../tests/adding';
import './probe.css';

interface Findings extends Probing {
  readonly request: TestRequest;
  readonly scenario: Scenario;
}

/** Watching one finding closes the dialog, and the others must not cost another search. */
let latest: Findings | undefined;

async function findingsFor(
  request: TestRequest,
  scenario: Scenario,
): Promise<Findings | undefined> {
  if (latest && sameRequest(latest.request, request)) return latest;
  return withProgress('Looking for weak spots', async (signal, onProgress) => {
    for await (const event of await service.evaluation.probe(request, { signal })) {
      if ('done' in event) onProgress(event.done);
      else {
        const worst = event.worst.map((spot) => ({
          ...spot,
          scenario: scenario.world.parseScenario({ file: 'finding', text: spot.scenario }),
        }));
        return (latest = { ...event, worst, request, scenario });
      }
    }
    return undefined;
  });
}

/** Plays the worst of its episodes that a test would list first. */
async function watchSpot(
  { id }: OpenDocument,
  request: TestRequest,
  { scenario }: WeakSpot,
): Promise<void> {
  const { episodes } = await service.evaluation.test({
    ...request,
    scenario: scenario.json,
    episodes: Math.min(request.episodes, 20),
  });
  const costs = episodes.map(({ fitness }) => costSign(scenario.better) * fitness);
  const seed = episodeSeed(request.seed, costs.indexOf(Math.max(...costs)));
  watch(id, { episode: 0, staged: { title: 'Weak spot', scenario, seed } });
}

async function saveSpot({ path: tree }: OpenDocument, { scenario }: WeakSpot): Promise<void> {
  const wanted = await chooseFileToSave('scenario', scenarioFileName(scenario), tree);
  if (wanted === null) return;
  const text = scenarioFileText(scenario);
  const saved = await service.documents.write({ path: wanted, text });
  if (saved.conflict) return;
  rememberScenarioFile({ file: saved.path, text });
  tell(`Saved ${saved.name}. It is now among the scenarios.`);
}

type Choice = () => unknown;

async function probe({ id, parsed }: OpenDocument): Promise<void> {
  const world = await openWorld(parsed);
  const document = documentWithId(id);
  const request = document && requestFor(document);
  const findings = world && request && (await findingsFor(request, chosenScenario(world)));
  if (!findings) return;
  const chosen = await showDialog<Choice>((answer) => (
    <ProbeDialog document={document} findings={findings} answer={answer} />
  ));
  await chosen?.();
}

interface ProbeDialogProps {
  readonly document: OpenDocument;
  readonly findings: Findings;
  /** Closes the dialog, and then does this. */
  readonly answer: (choice?: Choice) => void;
}

function ProbeDialog({ document, findings, answer }: ProbeDialogProps): ReactNode {
  const { request, scenario, usual, worst, tried, unwon } = findings;
  const [win] = winsOf(scenario.world);
  const figures = ({ fitness, fitnessLow, fitnessHigh, measures }: Summary): ReactNode => (
    <>
      <td title={`95% interval ${fitnessText(fitnessLow)} to ${fitnessText(fitnessHigh)}`}>
        {fitnessText(fitness)}
      </td>
      {win && <td>{percentText(required(measures[win.key]))}</td>}
    </>
  );
  return (
    <DialogFrame title={`Where ${document.name} does worst`} shape="wide">
      <p className="soft">
        These are the worst of {counted(tried, 'variant')} of {scenario.name}, one of each kind.
        Each was then scored on {counted(request.episodes, 'fresh episode')}, and {scenario.better}{' '}
        is better.
        {unwon > 0 &&
          ` It left out ${counted(unwon, 'variant')} that the tree never won, since those may not be winnable.`}
      </p>
      <div className="scroll">
        <table className="findings figure">
          <thead>
            <tr>
              <th>Scenario</th>
              <th>Fitness</th>
              {win && <th>{win.label}</th>}
              <th>
                <span className="unseen">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {worst.map((spot) => (
              <tr key={spot.scenario.name}>
                <th scope="row">{spot.scenario.description}</th>
                {figures(spot.summary)}
                <td>
                  <div className="toolbar">
                    <Button
                      look="quiet"
                      icon={Play}
                      label="Watch"
                      onClick={() => answer(() => watchSpot(document, request, spot))}
                    />
                    <Button
                      look="icon"
                      icon={Save}
                      label="Save as a scenario…"
                      onClick={() => answer(() => saveSpot(document, spot))}
                    />
                    <Button
                      look="icon"
                      icon={ListPlus}
                      label="Make a test of it…"
                      onClick={() => answer(() => addRate(document, spot.scenario, usual))}
                    />
                    <Button
                      look="icon"
                      icon={Sprout}
                      label="Add it to a run's training"
                      onClick={() =>
                        answer(() => navigate({ to: 'training', scenario: spot.scenario }))
                      }
                    />
                  </div>
                </td>
              </tr>
            ))}
            <tr className="soft">
              <th scope="row">{scenario.name}, as it is</th>
              {figures(usual)}
              <td />
            </tr>
          </tbody>
        </table>
      </div>
      <div className="dialog-buttons">
        <Button label="Close" onClick={() => answer()} />
      </div>
    </DialogFrame>
  );
}

export const PROBE_COMMAND: Command = {
  id: 'run.probe',
  label: 'Probe for the maps or settings on which it does worst',
  icon: ScanSearch,
  ...onDocument(probe, unplayable),
};
