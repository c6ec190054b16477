import type { Param } from '../../language/program';

/** From `generation` on, every individual has this value of the gene. Null frees it again. */
export interface Lock {
  readonly generation: number;
  readonly gene: string;
  readonly value: number | null;
}

/** What a tuning run has besides the settings of any run. */
export interface TuningSettings {
  /** With their untuned values. Every individual's `params` are in this order. */
  readonly genes: readonly Param[];
  /** The run pauses when it has made this many generations. */
  readonly pauses: readonly number[];
  /** In the order in which they were made, so a gene's last one holds. */
  readonly locks: readonly Lock[];
  /** Where the tree was read from, which is where its tuned values belong. */
  readonly file: string | null;
}
