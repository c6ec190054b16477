import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

import { NewTuning } from '../tuning/NewTuning';
import { setTuningForm, useTuningForm } from '../tuning/state';
import { NewRun } from './form/NewRun';

/** The two kinds of run that can be started. */
export function RunForms(): ReactNode {
  const isTuning = useTuningForm(({ isShown }) => isShown);
  const kind = isTuning ? 'params' : 'trees';
  return (
    <Tabs.Root
      className="pane"
      value={kind}
      onValueChange={(to) => setTuningForm({ isShown: to === 'params' })}
    >
      <Tabs.List className="view-tabs" aria-label="Kinds of run">
        <Tabs.Trigger value="trees">Evolve trees</Tabs.Trigger>
        <Tabs.Trigger value="params">Tune params</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content className="column grow" value={kind} tabIndex={-1}>
        {isTuning ? <NewTuning /> : <NewRun />}
      </Tabs.Content>
    </Tabs.Root>
  );
}
