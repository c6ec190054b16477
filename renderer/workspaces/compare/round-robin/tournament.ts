import { useEffect, useMemo } from 'react';
import { create } from 'zustand';

import {
  entrantNames,
  hostedBy,
  type Pairing,
  type PairingResult,
  pairingsOf,
} from '#core/analysis/round-robin';
import { InputError, messageOf, required } from '#core/errors';
import type { Rival, Scenario } from '#core/worlds/world';

import { playable, whyUnplayable } from '../../../state/documents/document';
import { played } from '../../../state/played';
import { playTest, type TestRequest } from '../../../state/tests';
import type { Contender } from '../contenders';

/** Long enough that a number being typed is not played digit by digit. */
const DELAY = 250;

export interface Entrant extends Rival {
  readonly contender: Contender;
  readonly text: string;
}

export interface Match extends Pairing {
  readonly result?: PairingResult;
}

export interface Tournament {
  readonly entrants: readonly Entrant[];
  readonly matches: readonly Match[];
  readonly running: boolean;
  /** Why it stopped short, unless the user cancelled it. */
  readonly error?: string;
  readonly play: () => void;
}

interface Playing {
  /** By the text of their requests, so that an edit to one tree replays only its own matches. */
  readonly results: ReadonlyMap<string, PairingResult>;
  readonly controller?: AbortController;
  readonly error?: string;
}

const usePlaying = create<Playing>(() => ({ results: new Map() }));

export function cancelTournament(): void {
  usePlaying.getState().controller?.abort();
  usePlaying.setState({ controller: undefined });
}

/** Plays whichever of these has no result yet, and forgets all other results. */
async function playMatches(requests: ReadonlyMap<string, TestRequest>): Promise<void> {
  cancelTournament();
  const controller = new AbortController();
  const { signal } = controller;
  const results = new Map([...usePlaying.getState().results].filter(([key]) => requests.has(key)));
  usePlaying.setState({ results: new Map(results), controller, error: undefined });
  try {
    for (const [key, request] of requests) {
      if (results.has(key)) continue;
      // oxlint-disable-next-line no-await-in-loop -- each test already fills every worker
      results.set(key, await playTest(request, signal));
      signal.throwIfAborted();
      usePlaying.setState({ results: new Map(results) });
    }
    usePlaying.setState({ controller: undefined });
  } catch (error) {
    if (!signal.aborted) usePlaying.setState({ controller: undefined, error: messageOf(error) });
  }
}

/** Why a tree sits the round robin out. Its text may have been edited since it was entered. */
export function whyOut({ parsed, file }: Contender, scenario: Scenario): string | undefined {
  const { world } = scenario;
  if (played(parsed).vocabulary !== world.vocabulary) return `It is not for ${world.title}.`;
  const program = playable(parsed)?.program;
  if (!program) return whyUnplayable(parsed);
  try {
    hostedBy(scenario, { name: file.name, program });
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function entrantsOf(contenders: readonly Contender[], scenario: Scenario): Entrant[] {
  const names = entrantNames(contenders.map(({ file }) => file.name));
  return contenders.flatMap((contender, place) => {
    const ready = whyOut(contender, scenario) ? undefined : playable(contender.parsed);
    return ready ? [{ ...ready, contender, name: required(names[place]) }] : [];
  });
}

/** The round robin of these trees, which is played again wherever it is out of date. */
export function useTournament(
  contenders: readonly Contender[],
  scenario: Scenario,
  episodes: number,
  seed: number,
): Tournament {
  const { entrants, pairings, requests } = useMemo(() => {
    const ready = entrantsOf(contenders, scenario);
    const keyed = (ready.length > 1 ? pairingsOf(scenario, ready) : []).map((pairing) => {
      const request = {
        program: required(ready[pairing.entrant]).text,
        scenario: pairing.scenario.json,
        episodes,
        seed,
      };
      return { pairing, request, key: JSON.stringify(request) };
    });
    return {
      entrants: ready,
      pairings: keyed,
      requests: new Map(keyed.map(({ key, request }) => [key, request])),
    };
  }, [contenders, scenario, episodes, seed]);
  useEffect(() => {
    const timer = setTimeout(() => void playMatches(requests), DELAY);
    return () => {
      clearTimeout(timer);
      cancelTournament();
    };
  }, [requests]);
  const { results, controller, error } = usePlaying();
  const matches = useMemo(
    () => pairings.map(({ pairing, key }) => ({ ...pairing, result: results.get(key) })),
    [pairings, results],
  );
  return {
    entrants,
    matches,
    running: controller !== undefined,
    error,
    play: () => void playMatches(requests),
  };
}
