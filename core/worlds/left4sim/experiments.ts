export interface Experiment {
  readonly scenario: string;
  readonly team: number;
  /** The fitness that the thesis gives for its champion, by its own simulator and kill target. */
  readonly published: number;
  /** The leaf that its champion becomes, for the experiments that take leaves. */
  readonly leaf?: string;
}

/** The thesis's experiments, in an order that runs the three specialists before `combined`. */
export const EXPERIMENTS: readonly Experiment[] = [
  { scenario: 'basic', team: 1, published: 1.761 },
  { scenario: 'escape', team: 1, published: 1.092, leaf: 'Escape' },
  { scenario: 'kill', team: 1, published: 1.697, leaf: 'Kill' },
  { scenario: 'survive', team: 1, published: 2.728, leaf: 'Survive' },
  { scenario: 'combined', team: 1, published: 1.78 },
  { scenario: 'basic', team: 2, published: 2.585 },
  { scenario: 'escape', team: 2, published: 1.408 },
  { scenario: 'kill', team: 2, published: 2.763 },
  { scenario: 'survive', team: 2, published: 2.639 },
  { scenario: 'combined', team: 2, published: 1.713 },
  { scenario: 'basic', team: 4, published: 2.346 },
];
