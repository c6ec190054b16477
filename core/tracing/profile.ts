/** Counts over many episodes, of where a team went and of what its trees did. It is plain JSON. */
export interface Profile {
  readonly width: number;
  readonly height: number;
  /** For each cell in reading order, how many turns agents ended on it. */
  readonly visits: number[];
  /** Likewise, how many agents died on it. */
  readonly deaths: number[];
  /** For each of the program's `writtenNodes`, in how many decisions it ran. */
  readonly runs: number[];
}

export function addProfiles(a: Profile, b: Profile): Profile {
  const add = (key: 'visits' | 'deaths' | 'runs'): number[] =>
    a[key].map((count, index) => count + (b[key][index] ?? 0));
  return { ...a, visits: add('visits'), deaths: add('deaths'), runs: add('runs') };
}
