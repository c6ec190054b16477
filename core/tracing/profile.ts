/** Counts over many episodes, of where a team went and of what its trees did. It is plain JSON. */
export interface Profile {
  readonly width: number;
  readonly height: number;
  /** For each cell in reading order, how many turns agents ended on it. */
  readonly visits: number[];
  /** Likewise, how many agents died on it. */
  readonly deaths: number[];
  /** For each of the program's `writtenNodes`, in how many decisions it was tried. */
  readonly runs: number[];
  /** Likewise, in how many it succeeded: an action planned, a condition was true or a value was there. */
  readonly successes: number[];
}

export function addProfiles(a: Profile, b: Profile): Profile {
  const add = (key: 'visits' | 'deaths' | 'runs' | 'successes'): number[] =>
    a[key].map((count, index) => count + (b[key][index] ?? 0));
  return {
    ...a,
    visits: add('visits'),
    deaths: add('deaths'),
    runs: add('runs'),
    successes: add('successes'),
  };
}
