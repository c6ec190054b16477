// What `import … from 'espalier'` offers. The build generates its types from these files, and a user's
// compiler must be able to follow their imports, which is why those are relative and end in `.js`.
export { InputError } from '../../core/errors.js';
export type { Explained } from '../../core/explain/explained.js';
export {
  type Archive,
  type ExperimentSummary,
  importRun,
  type ImportRunOptions,
  type Member,
  openArchive,
  type PopulationQuery,
  type RunDetails,
  type RunSummary,
  type Status,
} from './archive.js';
export { balance, type Balanced, type BalanceOptions, type BalancePoint } from './balancing.js';
export { type LogSummary, readLog, tick, type Ticked, type TickOptions } from './bench.js';
export {
  compare,
  type Compared,
  type Interval,
  type MatchRecord,
  prune,
  type Pruned,
  roundRobin,
  type RoundRobin,
  type Standing,
} from './comparing.js';
export type { Evolved, Finalist, GenerationReport, TradeOff } from './evolved.js';
export { evolve, type EvolveOptions, type Seed } from './evolving.js';
export {
  experiment,
  type ExperimentOptions,
  type ExperimentResult,
  type Group,
  type GroupScore,
  type GroupTest,
  type Median,
  reproduce,
  type Reproduced,
  type ReproduceOptions,
} from './experiments.js';
export { createWorld, type NewWorldOptions, runWorker, type WorkerOptions } from './hosting.js';
export { explain, probe, test, type TestResults, type WeakSpot } from './inspecting.js';
export { evaluate, type EvaluateOptions, type PlayOptions, type Score } from './playing.js';
export {
  type Locks,
  type Pause,
  resume,
  type ResumeOptions,
  tune,
  type TuneOptions,
} from './resuming.js';
export type { RunOptions } from './running.js';
export { type BallotReceipt, scoreTally, type StudyScore, type StudySummary } from './studies.js';
export {
  check,
  exportTree,
  format,
  type ImportOptions,
  importTree,
  load,
  parse,
  type Simplification,
  simplify,
  type Tree,
  type TreeNode,
} from './trees.js';
