/** How a cluster stands, for whoever follows a run. It holds no password. */
export interface ClusterStatus {
  readonly address: string;
  /** Those that serve this run, and their threads in all. */
  readonly workers: number;
  readonly threads: number;
  /** A sentence on each worker that is there and cannot serve it. */
  readonly refusals: readonly string[];
  /** Why nothing is being played, if that is so. */
  readonly trouble: string | null;
}
