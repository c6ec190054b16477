// What `import … from 'espalier'` offers. The build generates its types from these files, and a user's
// compiler must be able to follow their imports, which is why those are relative and end in `.js`.
export { InputError } from '../../core/errors.js';
export { balance, type Balanced, type BalanceOptions, type BalancePoint } from './balancing.js';
export {
  evaluate,
  type EvaluateOptions,
  evolve,
  type Evolved,
  type EvolveOptions,
  type GenerationReport,
  type PlayOptions,
  type Score,
  type TradeOff,
} from './playing.js';
export {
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
