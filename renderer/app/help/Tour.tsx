import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';

import { required } from '#core/errors';
import { baseName } from '#core/wording';

import { runCommand } from '../../commands/command';
import { exampleNamed, FIRST_EXAMPLE } from '../../state/documents/examples';
import { openExample } from '../../state/documents/files';
import { activeDocument } from '../../state/documents/store';
import { showWorkspace } from '../../state/navigation';
import { runTest, TEST_COMMANDS, watch } from '../../state/tests';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { addContender, useContenders } from '../../workspaces/compare/contenders';
import { showSideTab } from '../../workspaces/design/side/commands';
import { RUN_COMMANDS } from '../../workspaces/evolve/commands';
import './tour.css';

const CHAMPION = 'examples/evolved/pathfinder.bt';

interface Step {
  readonly title: string;
  readonly text: string;
  /** A selector of what it is about. */
  readonly about: string;
  /** The card's usual corner holds something that the step needs. */
  readonly isHigh?: boolean;
  /** Brings that on screen, from wherever the user has gone meanwhile. */
  readonly show: () => unknown;
}

function design(example: string, tab: Parameters<typeof showSideTab>[0]): void {
  openExample(example);
  showSideTab(tab);
  watch(required(activeDocument()).id, undefined);
}

/** Trees that the user was comparing stay as they are. */
function compare(): void {
  showWorkspace('compare');
  if (useContenders.getState().length > 0) return;
  for (const example of [FIRST_EXAMPLE, CHAMPION])
    addContender(
      { name: baseName(example), text: required(exampleNamed(example)).text, example },
      'Example',
    );
}

const STEPS: readonly Step[] = [
  {
    title: 'Draw a tree',
    text: 'This one steers a survivor through a map of zombies. The graph and the text are one document, so edit whichever you like.',
    about: '[data-graph]',
    show: () => design(FIRST_EXAMPLE, 'palette'),
  },
  {
    title: 'Test it',
    text: 'Test plays a thousand episodes, and plays them again after each edit. Probe looks for the maps on which the tree does worst.',
    about: '.pane.test',
    show() {
      design(FIRST_EXAMPLE, 'palette');
      runCommand(TEST_COMMANDS.test);
    },
  },
  {
    title: 'See why it did that',
    text: 'A replay lights the nodes that ran, and each sentence says why it was or was not acted on. Its arrows step from turn to turn.',
    about: '.side-panel',
    isHigh: true,
    show() {
      design(FIRST_EXAMPLE, 'words');
      return runTest(required(activeDocument()), { episode: 0, turn: 30 });
    },
  },
  {
    title: 'Keep what matters',
    text: 'These tests run after each edit, and evolution must keep them. The pin under a replay adds one for the turn on screen.',
    about: '.side-panel',
    show: () => design(FIRST_EXAMPLE, 'tests'),
  },
  {
    title: 'Evolve from it',
    text: 'The tree now seeds this run. Start it if you like: it takes a few minutes, and the tour goes on meanwhile.',
    about: '[aria-label=Seeds]',
    show() {
      openExample(FIRST_EXAMPLE);
      runCommand(RUN_COMMANDS.evolveFromTree);
    },
  },
  {
    title: 'Browse the populations',
    text: 'Every generation of every run is kept here. Any tree in one can be opened, replayed or used as a seed.',
    about: '.rail-link[aria-current]',
    show: () => showWorkspace('archive'),
  },
  {
    title: 'Simplify a champion',
    text: 'This tree was evolved from nothing. Simplify makes a tree smaller without changing an episode, or prunes what makes no difference.',
    about: '.workspace-bar [aria-label=Simplify]',
    show: () => design(CHAMPION, 'words'),
  },
  {
    title: 'Compare, and edit again',
    text: 'The two trees play the same episodes. Replays shows where they part, and which wins became losses.',
    about: '.compare .view-tabs',
    show: compare,
  },
];

const useTour = create<{ readonly step?: number }>(() => ({}));

export function showTourStep(step: number | undefined): void {
  const shown = step === undefined ? undefined : STEPS[step];
  useTour.setState({ step: shown && step });
  attempt(() => shown?.show());
}

/** What a step is about may be drawn a moment after the step is shown. */
const LOOK_INTERVAL = 200;

function useOutline(selector: string | undefined): void {
  useEffect(() => {
    if (!selector) return undefined;
    let outlined: Element | null = null;
    const timer = setInterval(() => {
      outlined = document.querySelector(selector);
      outlined?.setAttribute('data-toured', '');
    }, LOOK_INTERVAL);
    return () => {
      clearInterval(timer);
      outlined?.removeAttribute('data-toured');
    };
  }, [selector]);
}

/** A card that goes once round the loop. The window stays in the user's hands throughout. */
export function Tour(): ReactNode {
  const { step: place } = useTour();
  const step = place === undefined ? undefined : STEPS[place];
  useOutline(step?.about);
  if (place === undefined || !step) return null;
  const isLast = place === STEPS.length - 1;
  return (
    <aside className="floating tour" aria-label="Tour" data-high={step.isHigh}>
      <div aria-live="polite">
        <h2>
          {step.title}{' '}
          <span className="faint figure">
            {place + 1} of {STEPS.length}
          </span>
        </h2>
        <p>{step.text}</p>
      </div>
      <div className="row">
        {!isLast && (
          <Button look="quiet" label="Skip the tour" onClick={() => showTourStep(undefined)} />
        )}
        <span className="grow" />
        {place > 0 && <Button label="Back" onClick={() => showTourStep(place - 1)} />}
        <Button
          look="primary"
          label={isLast ? 'Done' : 'Next'}
          autoFocus
          onClick={() => showTourStep(place + 1)}
        />
      </div>
    </aside>
  );
}
